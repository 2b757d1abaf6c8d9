import { svg } from "../../dom.js";

/** @type {BoardView} */
export const view = {
  unit: 11,
  ruler: { columns: "1234567", rows: "" },
  // A solid disc and a ring differ without their colours.
  piece: (piece) => [
    svg("circle", piece === "X" ? { class: "disc max", r: 0.42 } : { class: "disc min", r: 0.3 }),
  ],
  targets: ({ name, changes: [[cell]] }) => [
    { name: `Play ${name}`, x: cell % 7, y: 0, width: 1, height: 6 },
  ],
};
