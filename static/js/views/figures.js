/** What goes beside a caption: the window on a number line, and small tables of facts. */

import { html, svg } from "../dom.js";
import { grouped, show, toNumber } from "../format.js";

const WIDTH = 280;
const AXIS = 42;

/**
 * The α/β window. Only the order of its two ends is to scale.
 * @param {{alpha: Value, beta: Value}} window
 * @param {Trace["players"]} players
 * @param {boolean} isCut
 * @param {Turn} turn
 * @param {Value | undefined} v stands in for the mover's own bound, if that was not updated
 */
export function numberLine({ alpha, beta }, players, isCut, turn, v) {
  const lower = v !== undefined && turn === "max" ? { name: "v", value: v } : { name: "α", value: alpha };
  const upper = v !== undefined && turn === "min" ? { name: "v", value: v } : { name: "β", value: beta };
  const [low, high] = [toNumber(lower.value), toNumber(upper.value)];
  const gap = low < high ? 48 : low > high ? -48 : 0;
  const lowX = low === -Infinity && gap ? 6 : WIDTH / 2 - gap;
  const highX = high === Infinity && gap ? WIDTH - 6 : WIDTH / 2 + gap;
  const [lowText, highText] = [lower, upper].map(({ name, value }) => `${name} = ${show(value)}`);
  const verdict = gap > 0 ? "still open" : gap < 0 ? "no overlap" : isCut ? "nothing between" : "only a tie";

  /**
   * @param {string} tone
   * @param {number} x
   * @param {string} text
   * @param {number} nudge keeps equal ends apart
   */
  const end = (tone, x, text, nudge) =>
    svg(
      "g",
      { class: tone },
      svg("path", { d: `M${x + nudge * 1.5} ${AXIS - 15}v30` }),
      svg("text", { x: Math.max(34, Math.min(WIDTH - 34, x + nudge * 44)), y: 14 }, text),
    );
  const description = `${lowText}, ${highText}: ${verdict}`;
  return svg(
    "svg",
    { class: "number-line", viewBox: `0 0 ${WIDTH} 80`, role: "img", "aria-label": description },
    svg("rect", { class: "max", x: lowX, y: AXIS - 10, width: WIDTH - lowX, height: 10 }),
    svg("rect", { class: "min", x: 0, y: AXIS, width: highX, height: 10 }),
    svg("path", { class: "axis", d: `M0 ${AXIS}H${WIDTH}` }),
    end("max", lowX, lowText, gap ? 0 : 1),
    end("min", highX, highText, gap ? 0 : -1),
    svg("text", { class: "remark min", x: 0, y: 70 }, `${players.min} accepts`),
    svg("text", { class: gap < 0 || isCut ? "remark closed" : "remark", x: WIDTH / 2, y: 70 }, verdict),
    svg("text", { class: "remark max", x: WIDTH, y: 70 }, `${players.max} accepts`),
  );
}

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
 * A button that changes the request.
 * @param {string} text
 * @param {ApiRequest} fields
 */
export function changing(text, fields) {
  return html("button", { type: "button", class: "link", "data-request": JSON.stringify(fields) }, text);
}

/** @param {Trace} trace */
export function savings({ result: { baselines, leaves_evaluated } }) {
  if (!baselines) return [];
  /** @type {[string, Count][]} */
  const counts = [
    ["Plain minimax", baselines.minimax],
    ["This search", { leaves: leaves_evaluated, exact: true }],
    ["Best order, no table", baselines.best],
  ];
  const most = Math.max(...counts.map(([, count]) => count?.leaves ?? 0));
  const rows = counts.map(([name, count]) => [
    name,
    count ? `${count.exact ? "" : "about "}${grouped(count.leaves)}` : "not counted",
    count ? html("meter", { value: count.leaves, max: most, "aria-label": name }) : "",
  ]);
  return [table("Leaves read", [], rows, 1)];
}
