import { svg } from "../dom.js";

const GRID = [1, 2, 3, 4, 5, 6].map((line) => `M${line} 0v6${line < 6 ? `M0 ${line}h7` : ""}`).join("");

/** @type {import("./board.js").BoardStyle} */
export const connectFour = {
  unit: 11,
  smallest: 0.8,
  labelled: true,
  ruler: { columns: "1234567", rows: "" },
  background: () => [svg("path", { class: "grid", d: GRID })],
  // A solid disc and a ring differ without their colours.
  piece: (piece) => [
    svg("circle", piece === "X" ? { class: "disc max", r: 0.42 } : { class: "disc min", r: 0.3 }),
  ],
  targets: ({ name, changes: [[cell]] }) => [
    { name: `Play ${name}`, x: cell % 7, y: 0, width: 1, height: 6 },
  ],
};
