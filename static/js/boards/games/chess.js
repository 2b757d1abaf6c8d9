import { svg } from "../../dom.js";
import { chequered } from "../plain.js";

/** @type {Record<string, string>} Solid shapes for both sides; the mark after the pawn stops it becoming an emoji. */
const SHAPES = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };

/** @type {BoardView} */
export const view = {
  unit: 12.5,
  smallest: 0.85,
  playWidth: 210,
  faces: "max",
  ruler: { columns: "abcdefgh", rows: "87654321" },
  background: chequered,
  piece: (piece) => [
    svg("text", { class: piece < "a" ? "piece white" : "piece" }, SHAPES[piece.toLowerCase()]),
  ],
  targets: ({ changes }) =>
    changes.slice(0, 2).map(([cell], index) => {
      const [x, y] = [cell % 8, cell >> 3];
      return { name: `${index ? "To" : "From"} ${"abcdefgh"[x]}${8 - y}`, x, y, width: 1, height: 1 };
    }),
};
