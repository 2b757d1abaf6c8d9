/** Q-learning's table: a row for each state, and a column for each action. */

import { apart } from "../apart.js";
import { html, setText } from "../dom.js";

/** @import { StateView } from "./grid.js" */

export class QTable {
  /** @type {Map<string, HTMLElement>[]} by state, and then by action */
  #cells;
  /** @type {HTMLElement[]} */
  #marked = [];

  /**
   * @param {string[][]} actions by state
   * @param {TraceNode[]} nodes
   */
  constructor(actions, nodes) {
    const columns = [...new Set(actions.flat())];
    this.#cells = actions.map((own) => new Map(own.map((action) => [action, html("td")])));
    const rows = nodes.map(({ id, name }) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, name ?? ""),
        ...columns.map((action) => this.#cells[id].get(action) ?? html("td", { class: "absent" }, "n/a")),
      ),
    );
    const heads = ["Q(s,a)", ...columns].map((title) => html("th", { scope: "col" }, title));
    this.element = html(
      "div",
      { class: "q-table", role: "group", "aria-label": "Q-table", tabindex: 0 },
      html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows)),
    );
  }

  /**
   * @param {StateView[]} views by state
   * @param {EventOf<"learn">} [update] its entry is marked, and so are those that its max covered
   */
  show(views, update) {
    const print = apart(
      views.flatMap(({ q = [] }) => q),
      3,
    );
    for (const [state, cells] of this.#cells.entries())
      for (const [index, cell] of [...cells.values()].entries())
        setText(cell, print(views[state].q?.[index] ?? 0));
    for (const cell of this.#marked) cell.removeAttribute("class");
    const updated = update && this.#cells[update.node].get(update.action);
    const covered = [...(this.#cells[update?.next ?? -1]?.values() ?? [])];
    this.#marked = updated ? [...covered, updated] : [];
    for (const cell of this.#marked) cell.className = cell === updated ? "updated" : "covered";
    // Not scrollIntoView, which would scroll the page too.
    const frame = this.element;
    if (updated)
      frame.scrollTo(
        updated.offsetLeft + updated.offsetWidth - frame.clientWidth,
        updated.offsetTop - frame.clientHeight / 2,
      );
  }
}
