import { decimalsApart, show } from "./format.js";

/**
 * A way to print these numbers so that no two look alike. Only those that need it get more decimals.
 * @param {number[]} numbers
 * @param {number} decimals the fewest
 * @returns {(number: number) => string}
 */
export function apart(numbers, decimals) {
  const brief = (/** @type {number} */ number, places = decimals) =>
    show(number, places).replace(/^−(?=[0.]+$)/, "");
  /** @type {Map<string, number[]>} */
  const alike = new Map();
  for (const number of new Set(numbers))
    alike.set(brief(number), [...(alike.get(brief(number)) ?? []), number]);
  /** @type {Map<number, string>} */
  const texts = new Map();
  for (const group of alike.values()) {
    // With 0 among them, a tiny number shows a digit, and not a bare sign.
    const places = decimalsApart(group.length > 1 ? [0, ...group.map(Math.abs)] : [], decimals);
    for (const number of group) texts.set(number, brief(number, places));
  }
  return (number) => texts.get(number) ?? brief(number);
}
