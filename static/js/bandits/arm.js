/** One arm's column: its bar, its numbers, and the button that pulls it. */

import { apart } from "../apart.js";
import { button, fill, html, setText, svg } from "../dom.js";
import { worked } from "../equations.js";
import { decimalsApart } from "../format.js";

/**
 * @typedef {object} ArmView
 * @property {number} mean
 * @property {number} count of its pulls
 * @property {number} [truth] the true mean, unless it is a secret
 * @property {number} [bonus]
 * @property {number} [draw] Thompson sampling's
 */

/** @typedef {{top: string, mean: string, bonus: string, count: string}} ArmTexts */

/**
 * Each arm's numbers, with enough digits that they add up, and that arms which differ do not look alike.
 * @param {ArmView[]} views
 * @returns {ArmTexts[]}
 */
export function armTexts(views) {
  const all = (/** @type {keyof ArmView} */ part) => views.flatMap((view) => view[part] ?? []);
  const scores = views.map(({ mean, bonus = 0 }) => mean + bonus);
  const decimals = Math.max(...[scores, all("mean"), all("bonus")].map((each) => decimalsApart(each)));
  const print = apart([...all("mean"), ...all("draw")], 2);
  const printCount = apart(all("count"), all("count").every(Number.isInteger) ? 0 : 1);
  return views.map(({ mean, count, bonus, draw }, arm) => {
    if (bonus === undefined) {
      const top = draw === undefined ? "" : `draw ${print(draw)}`;
      return { top, mean: count ? print(mean) : "?", bonus: "\u00a0", count: printCount(count) };
    }
    const [first, second, top] = worked("{} + {}", [mean, bonus], scores[arm], decimals);
    return { top, mean: first, bonus: `+ ${second}`, count: printCount(count) };
  });
}

export class Arm {
  #top = html("p", { class: "top-line" });
  #mean = html("b");
  #bonus = html("p", { class: "added" });
  #count = html("b");
  #bars = ["mean", "bonus"].map((style) => svg("rect", { class: style, x: 0.1, width: 0.8 }));
  #levels = ["zero", "truth", "draw"].map((style) => svg("path", { class: style }));
  #share = html("div");

  /**
   * @param {number} number
   * @param {() => void} pull
   */
  constructor(number, pull) {
    this.element = html(
      "div",
      { class: "arm" },
      this.#top,
      svg(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
        ...this.#bars,
        ...this.#levels,
      ),
      html("p", {}, html("span", { class: "word" }, "mean "), this.#mean),
      this.#bonus,
      html("div", { class: "share" }, this.#share),
      html("p", {}, "n = ", this.#count),
      fill(button("Pull ", pull), {}, [html("span", { class: "word" }, "arm "), `${number}`]),
    );
  }

  /**
   * @param {ArmView} view
   * @param {ArmTexts} texts
   * @param {{low: number, high: number}} range what the bar's height spans
   * @param {number} pulls of all the arms
   */
  show({ mean, count, truth, bonus, draw }, texts, { low, high }, pulls) {
    const y = (/** @type {number} */ value) => (high - value) / (high - low);
    const ends = [0, mean, mean + (bonus ?? 0)].map(y);
    for (const [index, bar] of this.#bars.entries())
      fill(bar, {
        y: Math.min(ends[index], ends[index + 1]),
        height: Math.abs(ends[index] - ends[index + 1]),
      });
    for (const [index, value] of [0, truth, draw].entries())
      fill(this.#levels[index], { d: value === undefined ? "" : `M0 ${y(value)}h1` });
    setText(this.#top, texts.top);
    setText(this.#mean, texts.mean);
    setText(this.#bonus, texts.bonus);
    setText(this.#count, texts.count);
    this.#share.style.scale = `${(count / Math.max(1, pulls)).toFixed(2)} 1`;
  }
}
