import { html } from "../dom.js";

/**
 * @param {string} text
 * @param {() => void} action
 * @param {string} [style]
 */
export function button(text, action, style) {
  const element = html("button", { type: "button", class: style }, text);
  element.addEventListener("click", action);
  return element;
}
