/** A chart of lines, each with an optional spread, and named at its right end. */

import { svg } from "../dom.js";
import { show } from "../format.js";

/** @typedef {{name: string, style: string, ys: number[], low?: number[], high?: number[]}} Series */

const [WIDTH, HEIGHT] = [480, 215];
const PLOT = { left: 52, right: 388, top: 24, bottom: 192 };
const LINE = 14;

/**
 * Round numbers that span `least` to `most`.
 * @param {number} least
 * @param {number} most
 * @param {boolean} isLog
 */
function ticks(least, most, isLog) {
  const [from, to] = isLog ? [Math.log10(least), Math.log10(most)] : [least, most];
  const span = to - from || 1;
  const unit = 10 ** Math.floor(Math.log10(span / 4));
  const step = isLog ? 1 : ([1, 2, 5].find((factor) => span / (factor * unit) <= 5) ?? 10) * unit;
  const first = Math.floor(from / step + 1e-9);
  const steps = Array.from(
    { length: Math.max(1, Math.ceil(to / step - 1e-9) - first) + 1 },
    (_, index) => (first + index) * step,
  );
  return steps.map((tick) => Number((isLog ? 10 ** tick : tick).toPrecision(12)));
}

/**
 * @param {string} title
 * @param {{name: string, xs: number[], isLog?: boolean}} axis with `isLog`, both axes are logarithmic
 * @param {Series[]} lines
 * @returns {{element: SVGElement, mark: (x: number) => void}} `mark` moves a line that shows where the player is
 */
export function lineChart(title, { name: unit, xs, isLog = false }, lines) {
  const [firstX, lastX] = [isLog ? 1 : 0, Math.max(2, xs[xs.length - 1])];
  const all = lines.flatMap(({ ys }) => ys);
  const most = Math.max(1e-6, ...all);
  const yTicks = ticks(
    isLog ? Math.max(most / 1e4, Math.min(most, ...all)) : Math.min(0, ...all),
    most,
    isLog,
  );
  /** @type {(value: number, from: number, to: number) => number} */
  const share = (value, from, to) => {
    const inside = Math.max(from, Math.min(to, value));
    return isLog ? Math.log(inside / from) / Math.log(to / from) : (inside - from) / (to - from);
  };
  const across = (/** @type {number} */ x) => PLOT.left + (PLOT.right - PLOT.left) * share(x, firstX, lastX);
  const down = (/** @type {number} */ y) =>
    PLOT.bottom - (PLOT.bottom - PLOT.top) * share(y, yTicks[0], yTicks[yTicks.length - 1]);
  const points = (/** @type {number[]} */ ys) => ys.map((y, index) => `${across(xs[index])} ${down(y)}`);

  const ends = lines.map(({ name, ys }) => `${name} ${show(ys[ys.length - 1])}`).join(", ");
  const element = svg("svg", {
    class: "plot",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `${title}: ${ends}`,
  });
  element.append(svg("text", { class: "start", x: PLOT.left, y: 9 }, title));
  for (const y of yTicks) {
    element.append(
      svg("path", { class: "grid", d: `M${PLOT.left} ${down(y)}H${PLOT.right}` }),
      svg("text", { class: "tick end", x: PLOT.left - 5, y: down(y) }, show(y)),
    );
  }
  for (const x of ticks(firstX, lastX, isLog).filter((tick) => tick <= lastX && Number.isInteger(tick))) {
    element.append(svg("text", { class: "tick", x: across(x), y: PLOT.bottom + 12 }, show(x)));
  }
  element.append(svg("text", { class: "tick end", x: WIDTH - 4, y: PLOT.bottom + 12 }, unit));

  // From the bottom up, each name goes as near its line's end as the one below it allows.
  let floor = PLOT.bottom + LINE - 3;
  for (const { name, style, ys, low, high } of [...lines].sort(
    (a, b) => a.ys[a.ys.length - 1] - b.ys[b.ys.length - 1],
  )) {
    floor = Math.min(floor - LINE, down(ys[ys.length - 1]));
    const spread =
      low && high
        ? [svg("path", { class: "spread", d: `M${[...points(low), ...points(high).reverse()].join("L")}z` })]
        : [];
    const label = svg("text", { class: "start", x: PLOT.right + 5, y: Math.max(7, floor) }, name);
    element.append(
      svg("g", { class: style }, ...spread, svg("path", { d: `M${points(ys).join("L")}` }), label),
    );
  }
  const now = svg("path", { class: "now" });
  element.append(now);
  return { element, mark: (x) => now.setAttribute("d", `M${across(x)} ${PLOT.top}V${PLOT.bottom}`) };
}
