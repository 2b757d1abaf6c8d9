/** Two rows of cells, which plystep/games/builtin/backgammon/layout.py describes. */

import { svg } from "../../dom.js";
import { smallText } from "../plain.js";

const [COLUMNS, DICE, BAR, OFF] = [15, 0, 7, 14];
const WIDTH = 0.19;
const [PITCH, MOST_DRAWN] = [0.165, 5];
const POINT_CELLS = [...Array(2 * COLUMNS).keys()].filter(
  (cell) => ![DICE, BAR, OFF].includes(cell % COLUMNS),
);

/**
 * A point's number, as one side counts.
 * @param {number} cell
 * @param {boolean} forWhite
 */
function numberOf(cell, forWhite) {
  const fromRight = OFF - (cell % COLUMNS) - Number(cell % COLUMNS < BAR);
  return cell >= COLUMNS === forWhite ? fromRight : 25 - fromRight;
}

/** @param {string[]} cells */
const isWhitesTurn = (cells) => cells[DICE] === "";

/** @type {BoardView} */
export const view = {
  unit: 46,
  smallest: 0.85,
  playWidth: 250,
  cellWidth: () => WIDTH,
  background() {
    const triangles = (/** @type {number} */ parity) =>
      POINT_CELLS.filter((cell) => numberOf(cell, true) % 2 === parity)
        .map((cell) => {
          const x = (cell % COLUMNS) * WIDTH;
          return `M${x} ${cell < COLUMNS ? 0 : 2}h${WIDTH}l${-WIDTH / 2} ${cell < COLUMNS ? 0.82 : -0.82}z`;
        })
        .join("");
    return [
      svg("rect", { class: "light", x: WIDTH, width: (OFF - 1) * WIDTH, height: 2 }),
      svg("path", { class: "dark", d: triangles(0) }),
      svg("path", { class: "dark", opacity: 0.45, d: triangles(1) }),
      ...[BAR, OFF].map((column) =>
        svg("rect", { class: "frame", x: column * WIDTH, width: WIDTH, height: 2 }),
      ),
    ];
  },
  piece(piece, cell) {
    // From the board's edge inwards.
    const y = (/** @type {number} */ index) =>
      (cell < COLUMNS ? 1 : -1) * ((index + (cell % COLUMNS === OFF ? 1.2 : 0.55)) * PITCH - 0.5);
    if (cell % COLUMNS === DICE) {
      const side = cell ? "white" : "black";
      return [...piece].flatMap((face, index) => {
        const [middle, half] = [y(2 + 1.2 * index), WIDTH * 0.46];
        const box = { x: -half, y: middle - half, width: 2 * half, height: 2 * half, rx: 0.03 };
        return [
          svg("rect", { class: `checker ${side}`, ...box, "stroke-width": 0.012 }),
          smallText(face, 0.16, { y: middle, tone: `on-${side}` }),
        ];
      });
    }
    const [side, count] = [piece[0] === "W" ? "white" : "black", Number(piece.slice(1))];
    const drawn = cell % COLUMNS === OFF ? 1 : Math.min(count, MOST_DRAWN);
    const checkers = Array.from({ length: drawn }, (_, index) =>
      svg("circle", { class: `checker ${side}`, cy: y(index), r: 0.08, "stroke-width": 0.014 }),
    );
    const isCounted = count > drawn || cell % COLUMNS === OFF;
    return isCounted
      ? [...checkers, smallText(count, count > 9 ? 0.11 : 0.14, { y: y(drawn - 1), tone: `on-${side}` })]
      : checkers;
  },
  // Each side counts the points its own way. These are for whoever has just played, or else is to play.
  labels(cells, highlighted, place) {
    const hasPlayed = highlighted.length > 1 && (cells[DICE] === "?" || cells[COLUMNS] === "?");
    const forWhite = isWhitesTurn(cells) !== hasPlayed;
    return POINT_CELLS.map((cell) =>
      smallText(numberOf(cell, forWhite), 0.115, {
        x: place(cell).x,
        y: cell < COLUMNS ? 0.925 : 1.075,
        tone: "on-white",
      }),
    );
  },
  cellName: (cell, cells) =>
    ({ [BAR]: "the bar", [OFF]: "off" })[cell % COLUMNS] ?? `point ${numberOf(cell, isWhitesTurn(cells))}`,
};
