/** The charts of each policy's regret. */

import { byId } from "../dom.js";
import { lineChart } from "../views/line-chart.js";

/** @param {BanditResult} result */
export function regretCharts({ checkpoints, curves, bound }) {
  const titles = [...document.querySelectorAll("#compare input")];
  /** @type {import("../views/line-chart.js").Series[]} */
  const lines = curves.map(({ policy, mean, low, high }) => {
    const name = titles
      .find((box) => box.getAttribute("value") === policy)
      ?.parentElement?.textContent?.trim();
    return { name: name ?? policy, style: policy, ys: mean, low, high };
  });
  const perPull = (/** @type {number[] | undefined} */ ys) => ys?.map((y, index) => y / checkpoints[index]);
  const averages = lines.map((line) => ({
    ...line,
    ys: perPull(line.ys) ?? [],
    low: perPull(line.low),
    high: perPull(line.high),
  }));
  byId("bound-label").hidden = !bound;
  if (bound && byId("show-bound", HTMLInputElement).checked)
    lines.push({ name: "UCB1 bound", style: "bound", ys: bound });
  const axis = { name: "pulls", xs: checkpoints, isLog: byId("log-axis", HTMLInputElement).checked };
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
