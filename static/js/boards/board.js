/** Draws a position of any game. One unit is the height of a cell. */

import { svg } from "../dom.js";
import { chess } from "./chess.js";
import { connectFour } from "./connect4.js";
import { nim } from "./nim.js";
import { ticTacToe } from "./tictactoe.js";

/** @typedef {{name: string, x: number, y: number, width: number, height: number, text?: string}} Target */

/**
 * @typedef {object} BoardStyle
 * @property {number} unit in the tree, in pixels
 * @property {number} smallest the least scale at which the board can be read
 * @property {boolean} labelled whether the tree names each move above its board
 * @property {(start: Board) => number} [cellWidth] 1 unless given
 * @property {{columns: string, rows: string}} [ruler] names to write along the edges of a large board
 * @property {() => SVGElement[]} background
 * @property {(piece: string, cell: number, start: Board) => SVGElement[]} piece centred on the origin
 * @property {(move: MoveView, board: Board) => Target[]} targets what to click, in order, to make the move
 */

const RULER = 0.55;
/** @type {Record<string, BoardStyle>} */
const STYLES = { tictactoe: ticTacToe, connect4: connectFour, nim, chess };

/**
 * A board's style, and its size in units.
 * @param {Board} start
 */
export function shapeOf(start) {
  const style = STYLES[start.game];
  const cellWidth = style.cellWidth?.(start) ?? 1;
  return { style, cellWidth, across: start.columns * cellWidth, down: start.cells.length / start.columns };
}

/**
 * How a board is drawn in the tree. Sizes are in pixels.
 * @param {Board} start
 */
export function boardSize(start) {
  const { style, across, down } = shapeOf(start);
  return { ...style, width: across * style.unit + 4, height: down * style.unit + 4 };
}

/**
 * @param {Board} start the search's first position, which fixes the board's size
 * @param {string[]} cells
 * @param {Changes} highlighted the cells that the last move changed
 * @param {Map<number, number>} numbers to write on the cells that a playout filled
 */
export function drawBoard(start, cells, highlighted = [], numbers = new Map()) {
  const { style, cellWidth } = shapeOf(start);
  /**
   * @param {number} cell
   * @param {SVGElement[]} parts
   */
  function at(cell, ...parts) {
    const [x, y] = [((cell % start.columns) + 0.5) * cellWidth, Math.floor(cell / start.columns) + 0.5];
    return svg("g", { transform: `translate(${x} ${y})` }, ...parts);
  }

  const group = svg("g", { class: "board" }, ...style.background());
  for (const [cell] of highlighted) {
    group.append(
      at(cell, svg("rect", { class: "changed", x: -cellWidth / 2, y: -0.5, width: cellWidth, height: 1 })),
    );
  }
  cells.forEach((piece, cell) => {
    if (piece) group.append(at(cell, ...style.piece(piece, cell, start)));
  });
  // In a wide cell, which is a Nim heap, the number would read as a power.
  for (const [cell, number] of cellWidth === 1 ? numbers : []) {
    group.append(at(cell, svg("text", { class: "order", x: cellWidth / 2 - 0.2, y: -0.3 }, String(number))));
  }
  return group;
}

/**
 * A board that stands by itself, outside the tree.
 * @param {string} name for a screen reader
 * @param {Parameters<typeof drawBoard>} drawing
 */
export function framedBoard(name, ...drawing) {
  const { style, across, down } = shapeOf(drawing[0]);
  const { columns = "", rows = "" } = style.ruler ?? {};
  const names = [
    ...[...columns].map((text, index) =>
      svg("text", { class: "ruler", x: index + 0.5, y: down + RULER / 2 }, text),
    ),
    ...[...rows].map((text, index) => svg("text", { class: "ruler", x: -RULER / 2, y: index + 0.5 }, text)),
  ];
  const [left, bottom] = [rows, columns].map((texts) => (texts ? RULER : 0));
  const viewBox = `${-left} 0 ${across + left} ${down + bottom}`;
  const frame = svg(
    "svg",
    { class: "board-frame", viewBox, role: "img", "aria-label": name },
    drawBoard(...drawing),
    ...names,
  );
  // For whatever is laid over the cells.
  const [x, y] = [left / (across + left), bottom / (down + bottom)];
  frame.dataset.inset = `2px 2px calc(${y * 100}% + 2px) calc(${x * 100}% + 2px)`;
  return frame;
}
