/** A small table of facts about a search. */

import { html } from "../dom.js";

/** @typedef {Node | string} Cell */

/**
 * @param {string} title
 * @param {Cell[]} heads
 * @param {Cell[][]} rows
 * @param {number} marked the row to highlight
 */
export function table(title, heads, rows, marked = -1) {
  const body = rows.map(([head, ...cells], index) =>
    html(
      "tr",
      { class: index === marked ? "marked" : undefined },
      html("th", { scope: "row" }, head),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const head = heads.length
    ? [html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text)))]
    : [];
  const facts = html("table", { class: "facts" }, html("caption", {}, title), ...head, ...body);
  return html("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": title }, facts);
}

/**
 * A button that changes the request.
 * @param {string} text
 * @param {ApiRequest} fields
 */
export function changing(text, fields) {
  return html("button", { type: "button", class: "link", "data-request": JSON.stringify(fields) }, text);
}
