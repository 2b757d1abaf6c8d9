/** One arm's column: its bar, its numbers, and the button that pulls it. */

import { button, fill, html, svg } from "../dom.js";
import { rounded, show } from "../format.js";

/**
 * @typedef {object} ArmView
 * @property {number} mean
 * @property {number} count of its pulls
 * @property {number} [truth] the true mean, unless it is a secret
 * @property {number} [bonus]
 * @property {number} [draw] Thompson sampling's
 */

export class Arm {
  #top = html("p", { class: "top-line" });
  #mean = html("b");
  #bonus = html("p");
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
      html("p", {}, "mean ", this.#mean),
      this.#bonus,
      html("div", { class: "share" }, this.#share),
      html("p", {}, "n = ", this.#count),
      button(`Pull arm ${number}`, pull),
    );
  }

  /**
   * @param {ArmView} view
   * @param {{low: number, high: number}} range what the bar's height spans
   * @param {number} pulls of all the arms
   */
  show({ mean, count, truth, bonus, draw }, { low, high }, pulls) {
    const y = (/** @type {number} */ value) => (high - value) / (high - low);
    const ends = [0, mean, mean + (bonus ?? 0)].map(y);
    for (const [index, bar] of this.#bars.entries())
      fill(bar, {
        y: Math.min(ends[index], ends[index + 1]),
        height: Math.abs(ends[index] - ends[index + 1]),
      });
    for (const [index, value] of [0, truth, draw].entries())
      fill(this.#levels[index], { d: value === undefined ? "" : `M0 ${y(value)}h1` });
    setText(
      this.#top,
      draw !== undefined ? `draw ${show(draw, 2)}` : bonus === undefined ? "" : show(mean + bonus, 2),
    );
    setText(this.#mean, count ? show(mean, 2) : "?");
    setText(this.#bonus, bonus === undefined ? "\u00a0" : `+ ${show(bonus, 2)}`);
    setText(this.#count, rounded(count));
    this.#share.style.scale = `${(count / Math.max(1, pulls)).toFixed(2)} 1`;
  }
}

/**
 * Writing the same words again would cost a layout.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
