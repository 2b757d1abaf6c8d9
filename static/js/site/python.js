/** The page's end of the worker that runs Python. It takes one call at a time. */

import { Failure, Refusal } from "../api.js";

/**
 * Without special headers, a worker can be stopped only by ending it, and a new one takes a second or two to
 * start. So a search that nobody wants any more gets this long to finish by itself.
 */
const GRACE_MILLISECONDS = 700;
const FAULTS = {
  memory: "The search ran out of this browser’s memory. Try a smaller depth or fewer iterations.",
  loading: "Python could not be loaded, so only the examples work. Check the connection.",
  crash: "Python stopped in the middle of this search. Try again, or try a smaller one.",
};

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {string} body
 * @property {AbortSignal} signal
 * @property {(reply: {status: number, content: Blob}) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  #hasStarted = false;
  #isWanted = false;
  /** @type {Call[]} */
  #waiting = [];
  /** @type {Call | undefined} */
  #running;
  /** Ends the worker if the running call takes too long. */
  #timer = 0;

  /**
   * @param {Site} site
   * @param {(what?: string, share?: number) => void} showProgress given nothing when nothing is loading
   */
  constructor(site, showProgress) {
    this.site = site;
    this.showProgress = showProgress;
  }

  /** Start loading in the background, once. If that fails, the next call tries again. */
  preload() {
    if (!this.#isWanted) this.#start();
  }

  /**
   * @param {string} path
   * @param {string} body
   * @param {AbortSignal} signal
   * @returns {Promise<{status: number, content: Blob}>}
   */
  call(path, body, signal) {
    return new Promise((resolve, reject) => {
      const call = { path, body, signal, resolve, reject };
      signal.throwIfAborted();
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        if (this.#running === call) this.#endAfter(GRACE_MILLISECONDS);
      });
      this.#waiting.push(call);
      if (this.#worker) this.#next();
      else this.#start();
    });
  }

  #start() {
    this.#isWanted = true;
    this.showProgress("Python", 0);
    try {
      this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    } catch {
      return this.#fail(false); // as in a sandboxed frame
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#fail(false);
    this.#worker.postMessage({
      home: new URL(this.site.runtime, location.href).href,
      sizes: this.site.sizes,
    });
  }

  /** @param {WorkerNews} news */
  #hear(news) {
    if (news.type === "failed") return this.#fail(news.isOutOfMemory);
    if (news.type === "progress") {
      // A package is being fetched, or has come. Neither a slow network nor a cancel should end the worker then.
      if (this.#running) news.what ? clearTimeout(this.#timer) : this.#watch(this.#running);
      return this.showProgress(news.what, news.share);
    }
    this.showProgress();
    if (news.type === "reply") this.#running?.resolve(news);
    clearTimeout(this.#timer);
    this.#running = undefined;
    this.#hasStarted = true;
    this.#next();
  }

  #next() {
    if (!this.#hasStarted || this.#running) return;
    this.#waiting = this.#waiting.filter(({ signal }) => !signal.aborted);
    const call = this.#waiting.shift();
    if (!call) return;
    this.#running = call;
    this.#watch(call);
    this.#worker?.postMessage({ path: call.path, body: call.body });
  }

  /** @param {Call} call */
  #watch({ signal }) {
    this.#endAfter(signal.aborted ? GRACE_MILLISECONDS : this.site.deadline * 1000);
  }

  /** @param {number} milliseconds */
  #endAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#replace(new Refusal(this.site.tooSlow)), milliseconds);
  }

  /** @param {boolean} isOutOfMemory */
  #fail(isOutOfMemory) {
    if (this.#hasStarted && isOutOfMemory) return this.#replace(new Refusal({ msg: FAULTS.memory, loc: [] }));
    if (this.#hasStarted) return this.#replace(new Failure({ msg: FAULTS.crash, loc: [] }));
    this.#end();
    for (const call of this.#waiting.splice(0)) call.reject(new Failure({ msg: FAULTS.loading, loc: [] }));
  }

  /** @param {Refusal} refusal what the running call is told */
  #replace(refusal) {
    this.#running?.reject(refusal);
    this.#end();
    this.#start();
  }

  #end() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    this.#hasStarted = false;
    this.showProgress();
  }
}
