/** The charts of each policy's regret. */

import { lineChart } from "../views/line-chart.js";

/**
 * @param {BanditResult} result
 * @param {object} look
 * @param {(policy: string) => string} look.titleOf
 * @param {boolean} look.isLog
 * @param {boolean} look.showsBound
 */
export function regretCharts({ checkpoints, curves, bound }, { titleOf, isLog, showsBound }) {
  /** @type {import("../views/line-chart.js").Series[]} */
  const lines = curves.map(({ policy, mean, low, high }) => ({
    name: titleOf(policy),
    style: policy,
    ys: mean,
    low,
    high,
  }));
  const perPull = (/** @type {number[] | undefined} */ ys) => ys?.map((y, index) => y / checkpoints[index]);
  const averages = lines.map((line) => ({
    ...line,
    ys: perPull(line.ys) ?? [],
    low: perPull(line.low),
    high: perPull(line.high),
  }));
  if (bound && showsBound) lines.push({ name: "UCB1 bound", style: "bound", ys: bound });
  const axis = { name: "pulls", xs: checkpoints, isLog };
  return [
    lineChart(
      curves.some(({ low, high }) => String(low) !== String(high))
        ? "Regret: mean, and the middle 80% of runs"
        : "Regret",
      axis,
      lines,
    ),
    lineChart("Regret per pull: does it keep falling?", axis, averages),
  ];
}
