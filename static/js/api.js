/** Calls to the server. */

import { byId } from "./dom.js";

/** The server is busy, or a proxy in front of it got no reply. */
const WORTH_RETRYING = [502, 503, 504];
const RETRIES = 6;
const LONGEST_WAIT_SECONDS = 20;
let callsWaiting = 0;

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.msg);
    this.fault = fault;
  }
}

/** One endpoint, where each call replaces the one before, so a slow reply never overwrites a newer one. */
export class Endpoint {
  #controller = new AbortController();

  /** @param {string} path */
  constructor(path) {
    this.url = `api/v1/${path}`;
  }

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {ApiRequest} request
   * @param {"json" | "blob"} as how to read a successful reply
   * @returns {Promise<any>} the reply, a Refusal, or undefined if the call was replaced or cancelled
   */
  async post(request, as = "json") {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    let outcome;
    try {
      const reply = await patiently(this.url, JSON.stringify(request), signal);
      outcome = reply.ok ? await reply[as]() : new Refusal(await faultIn(reply));
    } catch {
      outcome = new Refusal({ msg: "The server did not answer. Is Plystep still running?", loc: [] });
    }
    return signal.aborted ? undefined : outcome;
  }
}

/**
 * @param {string} url
 * @param {string} body
 * @param {AbortSignal} signal
 */
async function patiently(url, body, signal) {
  const send = () =>
    fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
  let reply = await send();
  if (!WORTH_RETRYING.includes(reply.status)) return reply;
  byId("waiting").togglePopover(++callsWaiting > 0);
  try {
    for (let retry = 0; retry < RETRIES && WORTH_RETRYING.includes(reply.status); retry++) {
      const asked = Number(reply.headers.get("Retry-After") ?? Number.NaN);
      const seconds = Math.min((asked >= 0 ? asked : 1) * 2 ** retry, LONGEST_WAIT_SECONDS);
      // At random, or a class that was turned away together would come back together.
      await new Promise((resolve) => {
        setTimeout(resolve, seconds * (1000 + 500 * Math.random()));
        signal.addEventListener("abort", resolve);
      });
      reply = await send();
    }
    return reply;
  } finally {
    byId("waiting").togglePopover(--callsWaiting > 0);
  }
}

/**
 * @param {Response} reply
 * @returns {Promise<Fault>}
 */
async function faultIn(reply) {
  if (reply.headers.get("Content-Type") === "application/json") return (await reply.json()).detail[0];
  // A proxy's own refusal is a page.
  const why = reply.status === 413 ? "The request is too large for this server" : "The server is unavailable";
  return { msg: `${why} (HTTP ${reply.status}).`, loc: [] };
}
