/** Small tables of facts, which go beside a caption. */

import { html } from "../dom.js";
import { grouped } from "../format.js";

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
  return html("section", { class: "scrolls", tabindex: 0, "aria-label": title }, facts);
}

/**
 * A button that offers a change to the request.
 * @param {string} text
 * @param {ApiRequest} fields
 */
export function changing(text, fields) {
  return html("button", { type: "button", class: "link", "data-request": JSON.stringify(fields) }, text);
}

/**
 * @param {HTMLElement} container of buttons made by `changing`
 * @param {(fields: ApiRequest) => void} accept
 * @param {AbortSignal} signal ends the listening
 */
export function listenForOffers(container, accept, signal) {
  /** @param {Event} event */
  const onClick = ({ target }) => {
    const offer = target instanceof HTMLButtonElement && target.dataset.request;
    if (offer) accept(JSON.parse(offer));
  };
  container.addEventListener("click", onClick, { signal });
}

/** @param {Trace} trace */
export function savings({ board, events, result: { baselines, leaves_evaluated, deepening } }) {
  if (!baselines) return [];
  /** @type {[string, Count][]} */
  const counts = [
    ["Plain minimax", baselines.minimax],
    [deepening ? "All depths" : "This search", { leaves: leaves_evaluated, exact: true }],
    [board ? "Best move first" : "Fewest possible", baselines.best],
  ];
  const most = Math.max(...counts.map(([, count]) => count?.leaves ?? 0));
  const rows = counts.map(([name, count]) => [
    name,
    count ? `${count.exact ? "" : "about "}${grouped(count.leaves)}` : "not counted",
    count ? html("meter", { value: count.leaves, max: most, "aria-label": name }) : "",
  ]);
  return [
    table(
      `Leaves read${events.some(({ type }) => type === "store") ? "; only this search has a table" : ""}`,
      [],
      rows,
      1,
    ),
  ];
}
