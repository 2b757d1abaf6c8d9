/** Measuring labels, and fitting them into a width. */

import { svg } from "../dom.js";

const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
// The family of base.css. It is not read from the page, which may be someone else's.
context.font = '700 100px Inter, system-ui, "Segoe UI", Roboto, sans-serif';
/** @type {Map<string, number>} */
const characterWidths = new Map();
const TIGHTEST_SQUEEZE = 0.7;

/**
 * @param {string} text
 * @param {number} size in pixels
 */
export function widthOf(text, size) {
  let width = 0;
  for (const character of text) {
    if (!characterWidths.has(character)) characterWidths.set(character, context.measureText(character).width);
    width += characterWidths.get(character) ?? 0;
  }
  return (width * size) / 100;
}

/**
 * The narrowest that a label can be drawn without losing any of it.
 * @param {string} text
 * @param {number} size
 */
export function narrowest(text, size) {
  return widthOf(text, size) * TIGHTEST_SQUEEZE;
}

/**
 * A label that keeps its height: if too wide it is squeezed, and past that cut short.
 * @param {string} text
 * @param {number} size
 * @param {number} room
 * @param {import("../dom.js").Attributes} attributes
 */
export function label(text, size, room, attributes) {
  let shown = text;
  for (let kept = Math.min(40, text.length - 1); kept > 0 && narrowest(shown, size) > room + 0.01; kept--) {
    shown = `${[...text].slice(0, kept).join("")}…`;
  }
  const squeeze = widthOf(shown, size) > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { "font-size": size, ...squeeze, ...attributes }, shown);
}

/**
 * A number that is cut short is wrong, and so is one that runs into the next. So a long one gets smaller.
 * @type {typeof label}
 */
export function numberLabel(text, size, room, attributes) {
  return label(text, size * Math.min(1, room / narrowest(text, size)), room, attributes);
}
