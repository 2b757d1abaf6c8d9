/** Calls to the server. */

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
      const headers = { "Content-Type": "application/json" };
      const reply = await fetch(this.url, { method: "POST", headers, body: JSON.stringify(request), signal });
      outcome = reply.ok ? await reply[as]() : new Refusal((await reply.json()).detail[0]);
    } catch {
      outcome = new Refusal({ msg: "The server did not answer. Is Plystep still running?", loc: [] });
    }
    return signal.aborted ? undefined : outcome;
  }
}
