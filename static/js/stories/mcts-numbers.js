/** The digits of MCTS's numbers: as few as keep them apart and its sums true. See plystep/trace/labels.py. */

import { decimalsApart, inFull, MOST_DECIMALS, NOISE, show, toNumber } from "../format.js";

/**
 * For a selection's means and bonuses, and for its scores, so that every child's sum holds.
 * @param {EventOf<"ucb">} event
 */
export function ucbDecimals({ means, bonuses, scores }) {
  const apart = Math.max(
    decimalsApart([0, ...means.map((mean) => mean ?? 0)]),
    decimalsApart([0, ...bonuses]),
  );
  for (let decimals = decimalsApart([0, ...scores]); decimals < MOST_DECIMALS; decimals++) {
    for (const places of [0, 1].map((more) => Math.max(apart, decimals) + more)) {
      const misses = means.map((mean, at) =>
        mean === null ? 0 : read(mean, places) + read(bonuses[at], places) - read(scores[at], decimals),
      );
      if (misses.every((miss) => Math.abs(miss) * 10 ** decimals < 0.499)) return { places, decimals };
    }
  }
  return { places: MOST_DECIMALS, decimals: MOST_DECIMALS };
}

/**
 * The siblings' total rewards. If one is being selected, they give its table's means and scores.
 * @param {Map<number, {total: number, visits: number}>} siblings
 * @param {EventOf<"ucb"> | undefined} selection
 */
export function totalTexts(siblings, selection) {
  const totalOf = (/** @type {{total: number}} */ { total }) => Number(total.toPrecision(12));
  let decimals = decimalsApart([0, ...[...siblings.values()].map(totalOf)]);
  if (selection) {
    const { places, decimals: scoreDecimals } = ucbDecimals(selection);
    const holds = (/** @type {number} */ node, /** @type {number} */ at) => {
      const record = siblings.get(node);
      if (!record) return true;
      let [mean, truth] = [read(totalOf(record), decimals) / record.visits, totalOf(record) / record.visits];
      const chosenBy = selection.means[at] ?? truth;
      // The total may be the opponent's.
      if (Math.abs(chosenBy - truth) > 1e-9 * (1 + Math.abs(truth)))
        [mean, truth] = [chosenBy + truth - mean, chosenBy];
      return (
        agrees(mean, truth, places) &&
        agrees(mean + toNumber(selection.bonuses[at]), selection.scores[at], scoreDecimals)
      );
    };
    while (decimals < MOST_DECIMALS && !selection.children.every(holds)) decimals++;
  }
  return new Map([...siblings].map(([node, record]) => [node, inFull(read(totalOf(record), decimals))]));
}

/**
 * The number that a reader sees.
 * @param {Value} value
 * @param {number} decimals
 */
function read(value, decimals) {
  return Number(show(value, decimals).replace("−", "-"));
}

/**
 * @param {number} worked
 * @param {Value} truth
 * @param {number} decimals
 */
function agrees(worked, truth, decimals) {
  return Math.abs(worked - read(truth, decimals)) <= 0.5 / 10 ** decimals + 10 * NOISE;
}
