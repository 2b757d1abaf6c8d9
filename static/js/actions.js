/** The user's actions that need a reply. They are carried out one at a time, in the order in which they were made. */

import { Endpoint } from "./api.js";
import { untilAnswered } from "./views/failure.js";

/**
 * Calls an endpoint until it answers. Gives the reply, a Refusal of the input, or undefined if the action was dropped.
 * @typedef {(path: string, request: ApiRequest) => Promise<any>} Ask
 */

export class Actions {
  #api;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Set<AbortController>} one for each action that is not done, oldest first */
  #waiting = new Set();

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /**
   * @param {(ask: Ask) => unknown} action
   * @returns {Promise<unknown>} settled when it is done or dropped
   */
  add(action) {
    const wanted = new AbortController();
    const { signal } = wanted;
    const dropped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    /** @type {Ask} */
    const ask = (path, request) => untilAnswered(() => new Endpoint(this.#api, path).post(request), signal);
    this.#waiting.add(wanted);
    this.#last = this.#last
      .then(() => signal.aborted || Promise.race([action(ask), dropped]))
      .catch(reportError)
      .finally(() => this.#waiting.delete(wanted));
    return this.#last;
  }

  /** Forget those that are not done, as what they were to change has been replaced. */
  drop() {
    while (this.dropNewest());
  }

  /** @returns {boolean} whether there was one that was not done */
  dropNewest() {
    const newest = [...this.#waiting].at(-1);
    newest?.abort();
    return newest !== undefined && this.#waiting.delete(newest);
  }
}
