/** Draws a position of any game. One unit is one cell. */

import { svg } from "../dom.js";
import { ticTacToe } from "./tictactoe.js";

/**
 * @typedef {object} BoardStyle
 * @property {number} cell the width of a cell in the tree, in pixels
 * @property {(columns: number, rows: number) => SVGElement} background
 * @property {(piece: string) => SVGElement} piece centred on the origin
 */

/** @type {Record<string, BoardStyle>} */
const STYLES = { tictactoe: ticTacToe };

/**
 * The size of a board in the tree, in pixels.
 * @param {Board} board
 */
export function boardSize({ game, columns, cells }) {
  return { width: columns * STYLES[game].cell + 4, height: (cells.length / columns) * STYLES[game].cell + 4 };
}

/**
 * @param {Board} board
 * @param {Changes} highlighted the cells that the last move changed
 * @param {Changes[]} playout further moves, which are numbered and appear in turn
 */
export function drawBoard({ game, columns, cells }, highlighted = [], playout = []) {
  const style = STYLES[game];
  /**
   * @param {number} cell
   * @param {SVGElement[]} parts
   */
  const at = (cell, ...parts) =>
    svg(
      "g",
      { transform: `translate(${(cell % columns) + 0.5} ${Math.floor(cell / columns) + 0.5})` },
      ...parts,
    );

  const group = svg("g", { class: "board" });
  for (const [cell] of highlighted) {
    group.append(at(cell, svg("rect", { class: "changed", x: -0.5, y: -0.5, width: 1, height: 1 })));
  }
  group.append(style.background(columns, cells.length / columns));
  cells.forEach((piece, cell) => {
    if (piece) group.append(at(cell, style.piece(piece)));
  });
  playout.forEach((changes, index) => {
    for (const [cell, piece] of changes) {
      const played = at(
        cell,
        style.piece(piece),
        svg("text", { class: "order", x: 0.37, y: -0.33 }, `${index + 1}`),
      );
      played.classList.add("played");
      played.style.setProperty("--order", String(index));
      group.append(played);
    }
  });
  return group;
}

/**
 * A board that stands by itself, outside the tree.
 * @param {string} name for a screen reader
 * @param {Parameters<typeof drawBoard>} drawing
 */
export function framedBoard(name, ...drawing) {
  const [{ columns, cells }] = drawing;
  const viewBox = `0 0 ${columns} ${cells.length / columns}`;
  return svg(
    "svg",
    { class: "board-frame", viewBox, role: "img", "aria-label": name },
    drawBoard(...drawing),
  );
}
