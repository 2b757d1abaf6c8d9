/** The two terms of every child's UCB score, in the children's own left-to-right order. */

import { html, svg } from "../dom.js";
import { show, toNumber } from "../format.js";
import { ucbDecimals } from "../stories/mcts-numbers.js";

const MOST_COLUMNS = 60;

/**
 * @param {EventOf<"ucb">} event
 * @param {import("../tree/model.js").TreeModel} model
 */
export function ucbTable(event, model) {
  const { children, means, bonuses, scores, chosen } = event;
  const { places, decimals } = ucbDecimals(event);
  const first = Math.max(0, children.indexOf(chosen) - MOST_COLUMNS / 2);
  const columns = children.slice(first, first + MOST_COLUMNS).map((_, offset) => first + offset);
  const lowest = Math.min(0, ...columns.map((index) => means[index] ?? 0)); // raw rewards may be negative
  const tallest = Math.max(
    1e-9,
    ...columns.map((index) => toNumber(scores[index]) - lowest).filter(Number.isFinite),
  );

  /** @param {number} index */
  function bar(index) {
    const [mean, score] = [means[index] ?? lowest, toNumber(scores[index])].map((value) =>
      Math.min(1, (value - lowest) / tallest),
    );
    return svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("rect", { class: "bonus", y: 1 - score, width: 1, height: score }),
      svg("rect", { y: 1 - mean, width: 1, height: mean }),
    );
  }

  /**
   * @param {string} title
   * @param {"th" | "td"} tag
   * @param {(index: number) => (Node | string)[]} content
   */
  function row(title, tag, content) {
    const cells = columns.map((index) =>
      html(tag, { class: children[index] === chosen ? "chosen" : undefined }, ...content(index)),
    );
    return html("tr", {}, html("th", { scope: "row" }, title), ...cells);
  }

  const table = html(
    "table",
    {},
    row("Move", "th", (index) => {
      const { move, name, value } = model.nodes[children[index]];
      return [move ?? name ?? model.write(value ?? 0)];
    }),
    row("Mean", "td", (index) => [means[index] === null ? "–" : show(means[index], places)]),
    row("+ Bonus", "td", (index) => [show(bonuses[index], places)]),
    row("= UCB", "td", (index) => [show(scores[index], decimals), bar(index)]),
  );
  return html("section", { class: "scores", tabindex: 0, "aria-label": "UCB scores" }, table);
}
