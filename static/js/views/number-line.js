/** The window on a number line. */

import { svg } from "../dom.js";
import { toNumber } from "../format.js";

const WIDTH = 280;
const AXIS = 42;

/**
 * The α/β window. Only the order of its two ends is to scale.
 * @param {{alpha: Value, beta: Value}} window
 * @param {{players: Trace["players"], write: (value: Value) => string}} words
 * @param {boolean} isCut
 * @param {Turn} turn
 * @param {Value | undefined} v stands in for the mover's own bound, if that was not updated
 * @param {boolean} isMean whether v is the best that a chance node could still come to
 */
export function numberLine({ alpha, beta }, { players, write }, isCut, turn, v, isMean = false) {
  const lower =
    v !== undefined && turn === "max"
      ? { name: isMean ? "mean ≥" : "v =", value: v }
      : { name: "α =", value: alpha };
  const upper =
    v !== undefined && turn === "min"
      ? { name: isMean ? "mean ≤" : "v =", value: v }
      : { name: "β =", value: beta };
  const [low, high] = [toNumber(lower.value), toNumber(upper.value)];
  const gap = low < high ? 48 : low > high ? -48 : 0;
  const lowX = low === -Infinity && gap ? 6 : WIDTH / 2 - gap;
  const highX = high === Infinity && gap ? WIDTH - 6 : WIDTH / 2 + gap;
  const [lowText, highText] = [lower, upper].map(({ name, value }) => `${name} ${write(value)}`);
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
