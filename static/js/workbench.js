/** A page's request: edited in the form, kept in the address, sent to the server and played on the stage. */

import { Address, fragment, readAddress } from "./address.js";
import { Refusal } from "./api.js";
import { byId, onClick } from "./dom.js";
import { Loader, onDemand, opening } from "./loading.js";
import { CONVENTION, Form } from "./views/form.js";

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
  /** @type {Extras} */
  extras = {};
  /** @type {ApiRequest | undefined} the fields that the pasted text implies; not known for a request just opened */
  #implied;
  /** @type {ApiRequest} clears a refused field, from a link or a file, that there is no box to retype */
  #unfixable = {};
  #address = new Address();
  #loader;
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
   * @param {(fields: ApiRequest) => ApiRequest} [listeners.entailed] what else must change with these fields
   */
  constructor(Stage, listeners) {
    this.listeners = listeners;
    this.stage = new Stage({
      stepped: (step) => this.#isCurrent && this.#address.setStep(step),
      needsSubtree: (path) => {
        if (!this.#isCurrent) return;
        this.request = opening(this.request, path);
        this.#search(path, true);
      },
    });
    this.#loader = new Loader(this.stage);
    addEventListener("popstate", () => this.start());
    onClick("cancel", () => {
      this.#loader.cancel();
      this.#settle(false);
    });
    document.getElementById("against")?.addEventListener("change", ({ target }) => {
      this.extras.against = /** @type {HTMLSelectElement} */ (target).value;
      this.change({});
    });
    for (const choice of document.querySelectorAll(".top button[data-action]")) {
      choice.addEventListener("click", async () =>
        (await onDemand(import("./sharing/menus.js")))?.act(choice, this),
      );
    }
  }

  /** The request as it is sent: without the options of other algorithms. */
  get relevant() {
    return this.form.relevant(this.request);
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
   * @param {Where} where
   */
  change(fields, how = "chosen", where = this.#placeAfter(fields)) {
    // These refer to the search that is being left.
    const stale = { open: undefined, shown: undefined, ...this.#unfixable };
    this.request = { ...this.request, ...stale, ...this.listeners.entailed?.(fields), ...fields };
    this.#unfixable = {};
    this.#implied ??= {};
    this.form.show(this.request, this.#implied);
    if (how === "chosen") return this.#search(where, true);
    clearTimeout(this.#typingTimer);
    this.#loader.cancel();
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
    const isSameSearch = Object.keys(fields).every((field) => CONVENTION.includes(field));
    return isSameSearch ? this.stage.bookmark() : 0;
  }

  /**
   * @param {Where} where
   * @param {boolean} isNewEntry
   * @returns {Promise<void>}
   */
  async #search(where, isNewEntry) {
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#busyTimer);
    this.#isTyping = this.#isCurrent = false;
    const request = this.relevant;
    this.#address.setView(
      { request, step: typeof where === "number" ? where : 0, extras: this.extras },
      isNewEntry,
    );
    const menu = document.getElementById("against");
    if (menu instanceof HTMLSelectElement) menu.value = this.extras.against ?? "";
    this.listeners.asked?.(request);
    this.#busyTimer = setTimeout(() => {
      byId("busy").hidden = false;
      byId("stale").hidden = true;
    }, PATIENCE_MILLISECONDS);

    const hasBaselines = request.algorithm !== "mcts" && !OWN_PAGES.has(request.algorithm);
    const outcome = await this.#loader.load(
      { baselines: hasBaselines || undefined, ...request },
      this.extras,
    );
    if (!outcome) return;
    if (outcome instanceof Refusal) return this.#refuse(outcome);
    if (this.#adopt(outcome.trace.options ?? {})) return this.#search(where, false);
    this.#unfixable = {};
    this.#settle(true);
    this.form.showFault();
    outcome.show(where);
    this.listeners.answered?.(outcome.trace);
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    const field = refusal.fault.loc[1];
    this.#unfixable = field && !this.form.isTyped(String(field)) ? { [field]: undefined } : {};
    this.#settle(false);
    this.form.showFault(refusal.fault);
    this.listeners.answered?.(refusal);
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
    const step = this.stage.timeline?.step ?? 0;
    this.#address.setView({ request: this.relevant, step, extras: this.extras }, false);
  }

  /** The address of what is shown, brought up to date. */
  link() {
    this.#address.flush();
    return new URL(location.href);
  }
}
