import { decimalsApart, show } from "./format.js";

/** What is left of a sum such as 0.1 + 0.2 − 0.3 is smaller than this. */
const RESIDUE = 1e-12;

/**
 * A way to print these numbers so that no two look alike, and none looks like 0 unless it is.
 * Only those that need it get more decimals.
 * @param {number[]} numbers
 * @param {number} decimals the fewest
 * @returns {(number: number) => string}
 */
export function apart(numbers, decimals) {
  const sizeOf = (/** @type {number} */ number) => (Math.abs(number) < RESIDUE ? 0 : Math.abs(number));
  /** @type {Map<string, number[]>} by how they would print */
  const alike = new Map();
  for (const size of new Set([0, ...numbers.map(sizeOf)])) {
    const text = show(size, decimals);
    if (!alike.get(text)?.push(size)) alike.set(text, [size]);
  }
  const places = new Map([...alike].map(([text, sizes]) => [text, decimalsApart(sizes, decimals)]));
  return (number) => show(sizeOf(number) && number, places.get(show(sizeOf(number), decimals)) ?? decimals);
}
