/** Calls to the API, by whatever means a page supplies: see `Api` in player/types.d.ts. */

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.msg);
    this.fault = fault;
  }
}

/** No answer came. The input is not at fault, so the same call may work later. */
export class Failure extends Refusal {}

/** One endpoint, where each call replaces the one before, so a slow reply never overwrites a newer one. */
export class Endpoint {
  #controller = new AbortController();

  /**
   * @param {Api} api
   * @param {string} path
   */
  constructor(api, path) {
    this.api = api;
    this.path = path;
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
      outcome = await this.api(this.path, request, { signal, as });
    } catch (error) {
      const msg = error instanceof Error ? error.message : String(error);
      outcome = error instanceof Refusal ? error : new Failure({ msg, loc: [] });
    }
    return signal.aborted ? undefined : outcome;
  }
}
