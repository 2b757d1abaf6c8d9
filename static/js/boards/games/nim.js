/** Nim has one cell for each heap: its letter, its objects and their number. */

import { svg } from "../../dom.js";

const MARGIN = 1.1;

/**
 * The room for the objects, and how far apart they are.
 * @param {Board} start
 */
function rowOf(start) {
  const largest = Math.max(1, ...start.cells.map(Number));
  const length = Math.max(2, Math.min(6, largest * 0.7));
  return { length, pitch: Math.min(0.9, length / largest) };
}

/** @type {BoardView} */
export const view = {
  unit: 16,
  playWidth: 200,
  cellWidth: (start) => rowOf(start).length + 2 * MARGIN,
  background: () => [],
  piece(count, heap, start) {
    const { length, pitch } = rowOf(start);
    const d = Array.from(
      { length: Number(count) },
      (_, index) => `M${(index + 0.5) * pitch - length / 2} 0h0`,
    ).join("");
    const side = (length + MARGIN) / 2;
    return [
      svg("text", { x: -side, "font-size": 0.7, opacity: 0.75 }, String.fromCharCode(65 + heap)),
      svg("path", { class: "dots", d, "stroke-width": Math.min(0.55, pitch * 0.8) }),
      svg("text", { x: side, "font-size": 0.8 }, count),
    ];
  },
  // Clicking an object takes it and those to its right.
  targets({ name, changes: [[heap, left]] }, board) {
    const { pitch } = rowOf(board);
    return [{ name: `Take ${name}`, x: MARGIN + Number(left) * pitch, y: heap, width: pitch, height: 1 }];
  },
};
