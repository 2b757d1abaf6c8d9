/** How a game looks with no view of its own: a grid of text. A view gives only what it does differently. */

import { svg } from "../dom.js";
import { label } from "../tree/text.js";

const DARK_SQUARES = Array.from({ length: 64 }, (_, cell) => [cell % 8, cell >> 3])
  .filter(([x, y]) => (x + y) % 2)
  .map(([x, y]) => `M${x} ${y}h1v1h-1z`)
  .join("");

export function chequered() {
  return [
    svg("rect", { class: "light", width: 8, height: 8 }),
    svg("path", { class: "dark", d: DARK_SQUARES }),
  ];
}

/**
 * Browsers draw tiny fonts badly, so the text is made large and then scaled down.
 * @param {string | number} text
 * @param {number} size in cells
 * @param {{x?: number, y?: number, tone?: string}} how
 */
export function smallText(text, size, { x = 0, y = 0, tone = "" } = {}) {
  const transform = `translate(${x} ${y}) scale(${size / 14})`;
  return svg("text", { class: `small ${tone}`, "font-size": 14, transform }, String(text));
}

/** @type {Required<BoardView>} */
export const plain = {
  unit: 18,
  largest: Infinity,
  smallest: 0.8,
  playWidth: 178,
  labelled: true,
  faces: null,
  ruler: { columns: "", rows: "" },
  cellWidth: () => 1,
  background({ columns, cells }) {
    const rows = Math.ceil(cells.length / columns);
    const upright = Array.from({ length: columns - 1 }, (_, index) => `M${index + 1} 0v${rows}`);
    const level = Array.from({ length: rows - 1 }, (_, index) => `M0 ${index + 1}h${columns}`);
    return [svg("path", { class: "grid", d: [...upright, ...level].join("") })];
  },
  piece: (piece) => [label(piece, 14, 18, { transform: "scale(0.05)" })],
  labels: () => [],
  cellName: String,
  targets: () => [],
};
