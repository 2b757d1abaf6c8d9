/** A number line for each unknown leaf: the intervals in which the search differs, and a handle to drag. */

import { fill, hasFocus, html } from "../dom.js";
import { brief, inFull, toNumber } from "../format.js";

const GRID_STOPS = 24;
/** For this long after a drag, a reply may be for an earlier place, and must not move the handle back. */
const SETTLING_MILLISECONDS = 1000;

export class UnknownLines {
  element = html("section", { class: "unknowns", "aria-label": "Unknown leaves", tabindex: 0, hidden: "" });
  /** @type {Map<string, Line>} */
  #lines = new Map();
  #ask;

  /** @param {((unknowns: Record<string, number>) => void) | undefined} ask for the search with other values */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Trace | undefined} trace */
  show(trace) {
    const cases = trace?.result.cases ?? {};
    const names = Object.keys(cases);
    this.element.hidden = names.length === 0;
    // The same controls stay in place, since one of them may be in the middle of a drag.
    if (String(names) !== String([...this.#lines.keys()])) {
      const ask =
        this.#ask &&
        (() => this.#ask?.(Object.fromEntries([...this.#lines].map(([name, { value }]) => [name, value]))));
      this.#lines = new Map(names.map((name) => [name, new Line(name, ask)]));
      this.element.replaceChildren(...[...this.#lines.values()].map(({ element }) => element));
    }
    for (const [name, line] of this.#lines) {
      const value = toNumber(trace?.nodes.find(({ unknown }) => unknown === name)?.value ?? 0);
      line.show(value, cases[name], trace?.result.conditions?.[name] ?? []);
    }
  }
}

class Line {
  value = 0;
  /** @type {number[]} the values that the handle can have, evenly spaced on the line */
  #stops = [];
  #movedAt = -Infinity;
  #title = html("h2");
  #strip = html("div", { class: "cases", "aria-hidden": "true" });
  #words = html("ul");
  #slider = /** @type {HTMLInputElement} */ (html("input", { type: "range", min: 0 }));
  element = html("div", { class: "unknown" }, this.#title, this.#strip, this.#slider, this.#words);

  /**
   * @param {string} name
   * @param {(() => void) | undefined} ask
   */
  constructor(name, ask) {
    this.name = name;
    fill(this.#slider, { "aria-label": `Value of ${name}`, disabled: ask ? undefined : "" });
    this.#slider.addEventListener("input", () => {
      this.#movedAt = performance.now();
      this.#setValue(this.#stops[this.#slider.valueAsNumber]);
      ask?.();
    });
    // These keys would otherwise step the search.
    this.#slider.addEventListener(
      "keydown",
      (event) => /^(Arrow|Home|End)/.test(event.key) && event.stopPropagation(),
    );
  }

  /** @param {number} value */
  #setValue(value) {
    this.value = value;
    this.#title.textContent = `${this.name} = ${inFull(value)}`;
    this.#slider.setAttribute("aria-valuetext", inFull(value));
  }

  /**
   * @param {number} value
   * @param {Case[]} cases
   * @param {string[]} sentences
   */
  show(value, cases, sentences) {
    if (!hasFocus(this.element) || performance.now() - this.#movedAt > SETTLING_MILLISECONDS)
      this.#setValue(value);
    const stops = stopsFor(cases, this.value, this.#stops);
    this.#stops = stops;
    this.#slider.max = String(stops.length - 1);
    this.#slider.valueAsNumber = stops.indexOf(this.value);
    /** @param {Value} end */
    const at = (end) =>
      end === "inf" ? 100 : end === "-inf" ? 0 : (100 * stops.indexOf(end)) / (stops.length - 1);
    /** @type {(element: HTMLElement, from: number, to: number) => HTMLElement} */
    const placed = (element, from, to) => {
      Object.assign(element.style, { left: `${from}%`, width: `${to - from}%` });
      return element;
    };
    const parts = cases.flatMap((each, index) => {
      const tone = holds(each, value) ? "now" : index % 2 ? "odd" : "even";
      const closed = [each.low_included && each.low, each.high_included && each.high].filter(
        (end) => end !== false,
      );
      return [
        placed(html("span", { class: `case ${tone}` }), at(each.low), at(each.high)),
        ...closed.map((end) => placed(html("span", { class: `end ${tone}` }), at(end), at(end))),
      ];
    });
    let free = -Infinity;
    for (const end of endsOf(cases)) {
      const text = brief(end, 2);
      if (at(end) - 2 * text.length < free) continue; // the sentences have those that there is no room for
      free = at(end) + 2 * text.length;
      parts.push(placed(html("b", {}, html("span", {}, text)), at(end), at(end)));
    }
    this.#strip.replaceChildren(...parts);
    this.#words.replaceChildren(
      ...sentences.map((sentence) =>
        html(
          "li",
          {},
          ...sentence
            .split(/(?= when )/)
            .flatMap((part) => [" ", html("span", {}, part.trim())])
            .slice(1),
        ),
      ),
    );
  }
}

/** @param {Case[]} cases */
function endsOf(cases) {
  return [...new Set(cases.flatMap(({ low, high }) => [low, high].map(toNumber)))].filter(Number.isFinite);
}

/**
 * @param {Case} interval
 * @param {number} value
 */
function holds({ low, high, low_included, high_included }, value) {
  return (
    (toNumber(low) < value || (low_included && low === value)) &&
    (value < toNumber(high) || (high_included && high === value))
  );
}

/**
 * Round numbers, every end, and something inside every interval. They do not change during a drag.
 * @param {Case[]} cases
 * @param {number} value
 * @param {number[]} before
 */
function stopsFor(cases, value, before) {
  const ends = endsOf(cases);
  const [least, most] = [toNumber(cases[0].low), toNumber(cases[cases.length - 1].high)];
  const reachesPast = before[0] < ends[0] && ends[ends.length - 1] < before[before.length - 1];
  const isBounded = Number.isFinite(least) || Number.isFinite(most);
  const isAllowed = (/** @type {number} */ stop) => least <= stop && stop <= most;
  const isKept = (reachesPast || isBounded || !ends.length) && before.every(isAllowed);
  if (isKept && [value, ...ends].every((each) => before.includes(each))) return before;
  const [low, high] = [Math.min(value, ...ends), Math.max(value, ...ends)];
  const rough = Math.max(high - low, 6) / (GRID_STOPS / 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((size) => size >= rough) ?? rough;
  const first = Math.round((low + high) / 2 / step) - GRID_STOPS / 2;
  const grid = Array.from({ length: GRID_STOPS + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
  const middles = ends
    .slice(1)
    .flatMap((end, index) =>
      grid.some((stop) => ends[index] < stop && stop < end) ? [] : (ends[index] + end) / 2,
    );
  return [...new Set([...grid, ...ends, ...middles, value])].filter(isAllowed).sort((a, b) => a - b);
}
