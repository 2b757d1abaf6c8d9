/** A page's request: edited in the form, kept in the address, sent to the server and played on the stage. */

import { Address, fragment, readAddress } from "./address.js";
import { Endpoint, Refusal } from "./api.js";
import { byId, onClick } from "./dom.js";
import { listenForExports } from "./sharing/exports.js";
import { listenForSharing } from "./sharing/links.js";
import { listenForPresenting } from "./sharing/present.js";
import { Form } from "./views/form.js";
import { fetchRival } from "./views/rival.js";

/** A step that is the last, however long the trace. */
export const END = Number.MAX_SAFE_INTEGER;
/** @type {Map<unknown, string>} */
const OWN_PAGES = new Map([
  ["bandit", "bandits"],
  ["value-iteration", "learning"],
  ["td", "learning"],
  ["q-learning", "learning"],
]);
const TYPING_MILLISECONDS = 200;
const PATIENCE_MILLISECONDS = 500;

/** @template {import("./playback.js").Playback} [S=import("./stage.js").Stage] */
export class Workbench {
  /** @type {ApiRequest} */
  request = {};
  /** @type {import("./address.js").View["extras"]} */
  extras = {};
  /** @type {ApiRequest | undefined} the fields that the pasted text implies; not known for a request just opened */
  #implied;
  /** @type {ApiRequest} clears a refused field, from a link or a file, that there is no box to retype */
  #unfixable = {};
  #address = new Address();
  #traces = new Endpoint("traces");
  #typingTimer = 0;
  #busyTimer = 0;
  #isTyping = false;
  #isCurrent = false;

  form = new Form((fields, how) =>
    how === "example" ? this.open(fields, 0, true) : this.change(fields, how),
  );

  /**
   * @param {new (listeners: import("./playback.js").PlaybackListeners) => S} Stage
   * @param {object} listeners
   * @param {(request: ApiRequest) => void} [listeners.asked]
   * @param {(outcome: Trace | Refusal) => void} [listeners.answered]
   */
  constructor(Stage, listeners) {
    this.listeners = listeners;
    this.stage = new Stage({
      stepped: (step) => this.#isCurrent && this.#address.setStep(step),
      needsSubtree: (path) => {
        if (!this.#isCurrent) return;
        this.request.open = [...(Array.isArray(this.request.open) ? this.request.open : []), path];
        this.#search(path, true);
      },
    });
    addEventListener("popstate", () => this.start());
    onClick("cancel", () => {
      this.#traces.cancel();
      this.#settle(false);
    });
    document.getElementById("against")?.addEventListener("change", ({ target }) => {
      this.extras.against = /** @type {HTMLSelectElement} */ (target).value;
      this.change({});
    });
    listenForSharing(this);
    if (document.getElementById("export-menu")) listenForExports(this);
    listenForPresenting();
  }

  /** Whether the drawing shows the request as it now stands. */
  get isCurrent() {
    return this.#isCurrent;
  }

  /** Show what the address holds, or else the first example. */
  start() {
    this.#address.forget();
    const view = readAddress();
    if (view instanceof Error) {
      this.request = { ...this.form.firstExample(), tree: undefined, position: undefined };
      this.form.show(this.request, {});
      this.form.showFault({ msg: view.message, loc: [] });
      this.#settle(false);
    } else {
      this.extras = view?.extras ?? {};
      this.open(view?.request ?? this.form.firstExample(), view?.step ?? 0, false);
    }
  }

  /**
   * Replace the whole request.
   * @param {ApiRequest} request
   * @param {number} step
   * @param {boolean} isNewEntry
   */
  open(request, step, isNewEntry) {
    const home = OWN_PAGES.get(request.algorithm) ?? ("game" in request ? "games" : "trees");
    if (home !== document.body.dataset.page?.replace("practice", "trees")) {
      location[isNewEntry ? "assign" : "replace"]((home === "trees" ? "./" : home) + fragment(request, step));
      return undefined;
    }
    this.request = request;
    this.#implied = undefined;
    this.form.show(request, {});
    return this.#search(step, isNewEntry);
  }

  /**
   * @param {ApiRequest} fields
   * @param {"typed" | "chosen"} how
   * @param {number | number[]} where
   */
  change(fields, how = "chosen", where = this.#placeAfter(fields)) {
    // These refer to the search that is being left.
    const stale = { open: undefined, shown: undefined, ...this.#unfixable };
    const afresh =
      "game" in fields ? { position: "", depth: undefined, weights: undefined, budget: undefined } : {};
    // Another world's transitions, run length and method may not fit.
    const method = ["grid", "blackjack"].includes(String(fields.world)) ? {} : { algorithm: "td" };
    const transitions = fields.world === "states" ? "A east B -1\nB exit none 10" : undefined;
    const elsewhere = "world" in fields ? { transitions, episodes: undefined, ...method } : {};
    this.request = { ...this.request, ...stale, ...afresh, ...elsewhere, ...fields };
    this.#unfixable = {};
    this.#implied ??= {};
    this.form.show(this.request, this.#implied);
    if (how === "chosen") return this.#search(where, true);
    clearTimeout(this.#typingTimer);
    this.#traces.cancel();
    this.#isCurrent = false;
    this.#typingTimer = setTimeout(() => {
      // A spell of typing is one entry in the history.
      this.#search(where, !this.#isTyping);
      this.#isTyping = true;
    }, TYPING_MILLISECONDS);
    return undefined;
  }

  /**
   * Someone at the result wants to see how it changes, and someone comparing conventions the same node.
   * @param {ApiRequest} fields
   */
  #placeAfter(fields) {
    const { timeline } = this.stage;
    if (timeline?.atEnd) return END;
    const isSameSearch = Object.keys(fields).every((field) =>
      ["cutoff", "returns", "update_first"].includes(field),
    );
    return isSameSearch ? this.stage.bookmark() : 0;
  }

  /**
   * @param {number | number[]} where a step, or the path of a node
   * @param {boolean} isNewEntry
   * @returns {Promise<void>}
   */
  async #search(where, isNewEntry) {
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#busyTimer);
    this.#isTyping = this.#isCurrent = false;
    const request = this.form.relevant(this.request);
    this.#address.setView(
      { request, step: typeof where === "number" ? where : 0, extras: this.extras },
      isNewEntry,
    );
    this.listeners.asked?.(request);
    this.#busyTimer = setTimeout(() => {
      byId("busy").hidden = false;
      byId("stale").hidden = true;
    }, PATIENCE_MILLISECONDS);

    const hasBaselines = request.algorithm !== "mcts" && !OWN_PAGES.has(request.algorithm);
    /** @type {Trace | Refusal | undefined} */
    let outcome = await this.#traces.post({
      ...(hasBaselines ? { baselines: true } : {}),
      ...request,
      events: true,
    });
    const rival =
      outcome && !(outcome instanceof Refusal)
        ? await fetchRival(this.#traces, request, this.extras.against)
        : undefined;
    if (rival && "failure" in rival) outcome = rival.failure;
    if (!outcome) return;
    if (!(outcome instanceof Refusal) && this.#adopt(outcome.options ?? {}))
      return this.#search(where, false);
    const atFault = outcome instanceof Refusal ? outcome.fault.loc[1] : undefined;
    this.#unfixable = atFault && !this.form.isTyped(String(atFault)) ? { [atFault]: undefined } : {};
    this.#settle(!(outcome instanceof Refusal));
    this.form.showFault(outcome instanceof Refusal ? outcome.fault : undefined);
    if (!(outcome instanceof Refusal))
      this.stage.load(outcome, where, rival && "trace" in rival ? rival : undefined);
    this.listeners.answered?.(outcome);
  }

  /**
   * What newly pasted text says wins over what the controls were left at; a choice made later wins over that.
   * @param {ApiRequest} implied
   * @returns {boolean} whether that changed the request
   */
  #adopt(implied) {
    const before = this.#implied ?? implied;
    const overruled = Object.keys(implied).filter(
      (field) =>
        implied[field] !== before[field] && (this.request[field] ?? implied[field]) !== implied[field],
    );
    for (const field of overruled) delete this.request[field];
    this.#implied = implied;
    this.form.show(this.request, implied);
    return overruled.length > 0;
  }

  /** @param {boolean} isCurrent whether the drawing matches the request */
  #settle(isCurrent) {
    clearTimeout(this.#busyTimer);
    this.#isCurrent = isCurrent;
    byId("busy").hidden = true;
    byId("stale").hidden = isCurrent || !this.stage.timeline;
    byId("stage").classList.toggle("stale", !isCurrent);
  }

  /**
   * Put more into the address, without running anything again.
   * @param {Record<string, string>} extras
   */
  remember(extras) {
    Object.assign(this.extras, extras);
    const [request, step] = [this.form.relevant(this.request), this.stage.timeline?.step ?? 0];
    this.#address.setView({ request, step, extras: this.extras }, false);
  }

  /** The address of what is shown, brought up to date. */
  link() {
    this.#address.flush();
    return new URL(location.href);
  }
}
