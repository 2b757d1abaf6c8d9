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
  const settled = (/** @type {number} */ number) => (Math.abs(number) < RESIDUE ? 0 : number);
  // A sign tells two numbers apart, except that −0.000 still looks like 0.
  const lookOf = (/** @type {number} */ number) => show(number, decimals).replace(/^−(?=[0.]+$)/, "");
  /** @type {Map<string, number[]>} by how they would look */
  const alike = new Map();
  for (const number of new Set([0, ...numbers.map(settled)])) {
    const look = lookOf(number);
    if (!alike.get(look)?.push(Math.abs(number))) alike.set(look, [Math.abs(number)]);
  }
  const places = new Map([...alike].map(([look, sizes]) => [look, decimalsApart(sizes, decimals)]));
  return (number) => show(settled(number), places.get(lookOf(number)) ?? decimals);
}
