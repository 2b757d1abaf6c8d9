/** How a game looks with no view of its own: a grid of text. A view gives only what it does differently. */

import { svg } from "../dom.js";
import { label } from "../tree/text.js";

/** @type {Required<BoardView>} */
export const plain = {
  unit: 18,
  largest: Infinity,
  smallest: 0.8,
  playWidth: 178,
  labelled: true,
  facesPlayer: false,
  ruler: { columns: "", rows: "" },
  cellWidth: () => 1,
  background({ columns, cells }) {
    const rows = Math.ceil(cells.length / columns);
    const upright = Array.from({ length: columns - 1 }, (_, index) => `M${index + 1} 0v${rows}`);
    const level = Array.from({ length: rows - 1 }, (_, index) => `M0 ${index + 1}h${columns}`);
    return [svg("path", { class: "grid", d: [...upright, ...level].join("") })];
  },
  piece: (piece) => [label(piece, 14, 18, { transform: "scale(0.05)" })],
  targets: () => [],
};
