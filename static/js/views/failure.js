/** The one place where a page says that a call got no answer, and offers to try it again. */

import { Failure } from "../api.js";
import { byId, onClick } from "../page.js";

/** @type {Set<() => void>} each makes one failed call again */
const waiting = new Set();

onClick("try-again", () => {
  for (const resume of waiting) resume();
});
// The focus stays where the user was working.
byId("try-again").addEventListener("mousedown", (event) => event.preventDefault());

/**
 * Make a call until it is answered. After each failure, say so and wait for "Try again".
 * @template T
 * @param {() => Promise<T>} call gives a Failure if it gets no answer
 * @param {AbortSignal} signal says that the answer is no longer wanted
 * @returns {Promise<T | undefined>} undefined if it is no longer wanted
 */
export async function untilAnswered(call, signal) {
  while (!signal.aborted) {
    const outcome = await call();
    if (signal.aborted) break;
    if (!(outcome instanceof Failure)) return outcome;
    await offerRetry(outcome.message, signal);
  }
  return undefined;
}

/**
 * @param {string} message
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function offerRetry(message, signal) {
  byId("failure-message").textContent = message;
  byId("failure").hidden = false;
  return new Promise((resolve) => {
    const resume = () => {
      waiting.delete(resume);
      byId("failure").hidden = waiting.size === 0;
      resolve();
    };
    waiting.add(resume);
    signal.addEventListener("abort", resume);
  });
}

export function isFailureShown() {
  return waiting.size > 0;
}
