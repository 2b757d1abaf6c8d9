/** Binary search. */

/**
 * How many indices pass a test that holds up to some index and fails from there on.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
export function countWhile(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * How many of the sorted numbers are at most `limit`.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function countUpTo(sorted, limit) {
  return countWhile(sorted.length, (index) => sorted[index] <= limit);
}
