/** A page's request: edited in the form, kept in the address, sent to the server and played on the stage. */

import { Address, readAddress } from "./address.js";
import { Endpoint, Refusal } from "./api.js";
import { byId, onClick } from "./dom.js";
import { Stage } from "./stage.js";
import { Form } from "./views/form.js";

const TYPING_MILLISECONDS = 200;
const PATIENCE_MILLISECONDS = 500;

export class Workbench {
  /** @type {ApiRequest} */
  request = {};
  /** @type {ApiRequest} the fields that the pasted text implies */
  #implied = {};
  #address = new Address();
  #traces = new Endpoint("traces");
  #typingTimer = 0;
  #busyTimer = 0;
  #isTyping = false;
  #isCurrent = false;

  form = new Form((fields, how) =>
    how === "example" ? this.#open(fields, 0, true) : this.change(fields, how),
  );
  stage = new Stage({
    stepped: (step) => this.#isCurrent && this.#address.setStep(step),
    needsSubtree: (path) => {
      if (!this.#isCurrent) return;
      this.request.open = [...(Array.isArray(this.request.open) ? this.request.open : []), path];
      this.#search(path, true);
    },
  });

  /**
   * @param {object} listeners
   * @param {(request: ApiRequest) => void} [listeners.asked]
   * @param {(outcome: Trace | Refusal) => void} [listeners.answered]
   */
  constructor(listeners) {
    this.listeners = listeners;
    addEventListener("popstate", () => this.start());
    onClick("cancel", () => {
      this.#traces.cancel();
      this.#settle(false);
    });
    onClick("share", () => this.#share());
  }

  /** Show what the address holds, or else the first example. */
  start() {
    this.#address.forget();
    const view = readAddress();
    if (view instanceof Error) {
      this.form.show({}, {});
      this.form.showFault({ msg: view.message, loc: [] });
      this.request = { ...this.form.firstExample(), tree: undefined, position: undefined };
      this.#settle(false);
    } else this.#open(view?.request ?? this.form.firstExample(), view?.step ?? 0, false);
  }

  /**
   * @param {ApiRequest} fields
   * @param {"typed" | "chosen"} how
   */
  change(fields, how = "chosen") {
    this.request = { ...this.request, ...fields, open: undefined };
    this.form.show(this.request, this.#implied);
    // Someone looking at the result wants to see how it changes.
    const step = this.stage.timeline?.atEnd ? Number.MAX_SAFE_INTEGER : 0;
    if (how === "chosen") {
      this.#search(step, true);
      return;
    }
    clearTimeout(this.#typingTimer);
    this.#traces.cancel();
    this.#typingTimer = setTimeout(() => {
      // A spell of typing is one entry in the history.
      this.#search(step, !this.#isTyping);
      this.#isTyping = true;
    }, TYPING_MILLISECONDS);
  }

  /**
   * @param {ApiRequest} request
   * @param {number} step
   * @param {boolean} isNewEntry
   */
  #open(request, step, isNewEntry) {
    this.request = request;
    this.#implied = {};
    this.form.show(request, {});
    this.#search(step, isNewEntry);
  }

  /**
   * @param {number | number[]} where a step, or the path of a node
   * @param {boolean} isNewEntry
   */
  async #search(where, isNewEntry) {
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#busyTimer);
    this.#isTyping = this.#isCurrent = false;
    const request = this.form.relevant(this.request);
    this.#address.setView(request, typeof where === "number" ? where : 0, isNewEntry);
    this.listeners.asked?.(request);
    this.#busyTimer = setTimeout(() => {
      byId("busy").hidden = false;
      byId("stale").hidden = true;
    }, PATIENCE_MILLISECONDS);

    /** @type {Trace | Refusal | undefined} */
    const outcome = await this.#traces.post({ ...request, events: true });
    if (!outcome) return;
    this.#settle(!(outcome instanceof Refusal));
    this.form.showFault(outcome instanceof Refusal ? outcome.fault : undefined);
    if (!(outcome instanceof Refusal)) {
      this.#implied = outcome.options ?? {};
      this.stage.load(outcome, where);
    }
    this.listeners.answered?.(outcome);
  }

  /** @param {boolean} isCurrent whether the drawing matches the request */
  #settle(isCurrent) {
    clearTimeout(this.#busyTimer);
    this.#isCurrent = isCurrent;
    byId("busy").hidden = true;
    byId("stale").hidden = isCurrent || !this.stage.view;
    byId("stage").classList.toggle("stale", !isCurrent);
  }

  async #share() {
    this.#address.flush();
    const button = byId("share");
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Link copied";
      setTimeout(() => button.replaceChildren("Share"), 2000);
    } catch {
      // Browsers offer no clipboard on plain http, which is how a department may serve this.
      prompt("Copy this link:", location.href);
    }
  }
}
