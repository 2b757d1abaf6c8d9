import { svg } from "../../dom.js";
import { chequered, smallText } from "../plain.js";

const CROWN = "M-.24 .16l-.04-.3l.15 .13L0-.22l.13 .21l.15-.13l-.04 .3z";
const DARK_CELLS = Array.from({ length: 32 }, (_, index) => 2 * index + (((index >> 2) + 1) % 2));

/** @type {BoardView} */
export const view = {
  unit: 11.5,
  smallest: 0.85,
  playWidth: 210,
  faces: "min", // as books draw it
  background: chequered,
  piece(piece) {
    const side = piece.toLowerCase() === "w" ? "white" : "black";
    const crown = piece < "a" ? [svg("path", { class: `crown ${side}`, d: CROWN })] : [];
    return [svg("circle", { class: `checker ${side}`, r: 0.38, "stroke-width": 0.07 }), ...crown];
  },
  labels: (cells, _, place) =>
    DARK_CELLS.flatMap((cell, index) => {
      const tone = cells[cell] === "b" ? "on-black" : "on-white";
      return /[BW]/.test(cells[cell]) ? [] : smallText(index + 1, 0.38, { ...place(cell), tone });
    }),
  cellName: (cell) => `square ${DARK_CELLS.indexOf(cell) + 1}`,
};
