import { svg } from "../../dom.js";

/** @type {BoardView} */
export const view = {
  unit: 19,
  smallest: 0.62,
  playWidth: 126,
  labelled: false,
  piece: (piece) => [
    piece === "X"
      ? svg("path", { class: "mark max", d: "M-.25-.25l.5.5m0-.5l-.5.5" })
      : svg("circle", { class: "mark min", r: 0.27 }),
  ],
  targets: ({ name, label, changes: [[cell]] }) => [
    { name: `Play ${name}`, text: label, x: cell % 3, y: Math.floor(cell / 3), width: 1, height: 1 },
  ],
};
