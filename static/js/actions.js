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
  #wanted = new AbortController();

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /**
   * @param {(ask: Ask) => unknown} action
   * @returns {Promise<unknown>} settled when it is done or dropped
   */
  add(action) {
    const { signal } = this.#wanted;
    /** @type {Ask} */
    const ask = (path, request) => untilAnswered(() => new Endpoint(this.#api, path).post(request), signal);
    this.#last = this.#last.then(() => signal.aborted || action(ask)).catch(reportError);
    return this.#last;
  }

  /** Forget those that are not done, as what they were to change has been replaced. */
  drop() {
    this.#wanted.abort();
    this.#wanted = new AbortController();
    this.#last = Promise.resolve();
  }
}
