/** Fetches what a stage plays: the trace, one to compare it with, and the scripts that draw them. */

import { Endpoint, Refusal } from "./api.js";
import { byId } from "./dom.js";

/**
 * Waits for scripts that are fetched when first needed, and tells the user if they do not come.
 * @template T
 * @param {Promise<T>} loading
 */
export function onDemand(loading) {
  return loading.catch((error) => {
    console.warn(error);
    byId("unloaded").showPopover();
    return undefined;
  });
}

export class Loader {
  #traces = new Endpoint("traces");
  #rivals = new Endpoint("traces");
  #latest = 0;

  /** @param {import("./playback.js").Playback} stage */
  constructor(stage) {
    this.stage = stage;
  }

  cancel() {
    this.#latest++;
    this.#traces.cancel();
    this.#rivals.cancel();
  }

  /**
   * @param {ApiRequest} request
   * @param {Extras} extras
   * @returns {Promise<{trace: Trace, show: Show} | Refusal | undefined>} undefined if replaced or cancelled
   */
  async load(request, { against = "", opponent }) {
    this.cancel();
    const mine = this.#latest;
    const option = document.querySelector(`#against [value="${CSS.escape(against)}"]`);
    const changes = option?.getAttribute("data-changes");
    const [trace, other] = await Promise.all([
      this.#traces.post({ ...request, events: true }),
      changes &&
        this.#rivals.post({
          ...request,
          ...JSON.parse(changes),
          open: undefined,
          baselines: false,
          events: true,
        }),
    ]);
    if (mine !== this.#latest) return undefined;
    if (trace instanceof Refusal) return trace;
    if (other instanceof Refusal) return other;
    const rival = other ? { trace: other, title: option?.textContent ?? "" } : undefined;
    const show = await onDemand(this.stage.prepare(trace, rival, opponent === "max" ? "min" : "max"));
    if (mine !== this.#latest) return undefined;
    return show ? { trace, show } : new Refusal({ msg: "Reload the page to draw this search.", loc: [] });
  }
}

/**
 * The same request, with one more folded subtree recorded.
 * @param {ApiRequest} request
 * @param {number[]} path
 */
export function opening(request, path) {
  return { ...request, open: [...(Array.isArray(request.open) ? request.open : []), path] };
}
