/** A state of a user's own game, as the lines of text that it prints. Each line is one cell. */

import { svg } from "../../dom.js";

const SIZE = 0.9;
const CHARACTER = 0.6 * SIZE;
const MARGIN = 0.25;

/** @param {Board} start whose lines are padded to the longest of the whole trace */
const cellWidth = (start) => Math.max(2, [...start.cells[0]].length) * CHARACTER + 2 * MARGIN;

/** @type {BoardView} */
export const view = {
  unit: 16,
  largest: 150,
  cellWidth,
  background: () => [],
  piece: (line, _, start) => [
    svg("text", { class: "printed", x: MARGIN - cellWidth(start) / 2, "font-size": SIZE }, line.trimEnd()),
  ],
};
