/**
 * A page's one state, `request` and `extras`: edited in the form, kept in the address, and shown in the player.
 * Only the user's actions change it.
 */

import { Actions } from "./actions.js";
import { Address, fragment, readAddress } from "./address.js";
import { Refusal } from "./api.js";
import { History } from "./history.js";
import { algorithmOf, byId, catalogue, onClick, viewing } from "./page.js";
import { PastedSettings } from "./pasted-settings.js";
import { NO_SCRIPT } from "./player/loading.js";
import { END, mount } from "./player.js";
import { Searches } from "./searches.js";
import { listenToMenus } from "./sharing/menus.js";
import { TreeStage } from "./tree/stage.js";
import { isFailureShown, untilAnswered } from "./views/failure.js";
import { CONVENTION, Form, featuresOf } from "./views/form.js";

/** @type {Record<string, string | undefined>} the families of algorithms that have a page to themselves */
const OWN_PAGES = { bandit: "bandits", learning: "learning" };

/** @template {import("./player/stage.js").Stage} [S=import("./tree/stage.js").TreeStage] */
export class Workbench {
  /** @type {ApiRequest} */
  request = {};
  /** @type {Extras} */
  extras = {};
  #pasted = new PastedSettings();
  /** @type {ApiRequest} a refused field from a link or a file, which has no box to correct it in: the next change drops it */
  #unfixable = {};
  #address = new Address();
  #actions;
  #searches;
  #isTyping = false;

  form = new Form({
    changed: (fields, how) => this.change(fields, how),
    exampleChosen: (request) => this.replace(request),
    textReplaced: () => this.#pasted.textReplaced(),
  });

  /**
   * @param {{api: Api, Stage: StageClass<S>, moreKeys?: HelpText["keys"]}} options for the player
   * @param {object} listeners
   * @param {(request: ApiRequest) => void} [listeners.asked]
   * @param {(outcome: Trace | Refusal) => void} [listeners.answered]
   * @param {(fields: ApiRequest) => ApiRequest} [listeners.entailed] what else must change with these fields
   * @param {string[]} [listeners.work] the fields and extras, besides pasted text, that Undo should keep
   */
  constructor(options, listeners) {
    this.api = options.api;
    this.listeners = listeners;
    this.#actions = new Actions(options.api);
    this.history = new History([...this.form.texts, ...(listeners.work ?? [])], (by) => this.#undo(by));
    this.player = mount(byId("main"), {
      ...options,
      ownsPage: true,
      titles: catalogue.titles,
      pseudocode: byId("pseudocode"),
      untilAnswered,
      onStep: (step) => this.isCurrent && this.#address.setStep(step, !this.player.isInParts),
      onOffer: (fields, isDragged) => (isDragged ? this.change(fields, "dragged", END) : this.change(fields)),
    });
    // Another kind of request is sent to its own page, so the stage is never replaced.
    this.stage = /** @type {S} */ (this.player.stage);
    this.#searches = new Searches(this.player);
    if (this.stage instanceof TreeStage) this.stage.viewButtons.append(byId("to-input"));
    addEventListener("popstate", () => this.start());
    onClick("help-button", () => this.player.help.open(this.stage.help));
    onClick("cancel", () => {
      this.#searches.stop();
      this.#searches.settle(false);
    });
    document.getElementById("against")?.addEventListener("change", ({ target }) => {
      this.extras.against = /** @type {HTMLSelectElement} */ (target).value;
      this.change({});
    });
    listenToMenus(this);
  }

  /** The request as it is sent: without the options of other algorithms. */
  get relevant() {
    return this.form.relevant(this.request);
  }

  /** Whether the drawing shows the request as it now stands. */
  get isCurrent() {
    return this.#searches.isCurrent;
  }

  /**
   * Carry out an action that needs a reply, after those before it. It should read the state when it runs.
   * An example, a file or Back drops the actions that are not done.
   * @param {(ask: import("./actions.js").Ask) => unknown} action
   */
  enqueue(action) {
    return this.#actions.add(action);
  }

  /**
   * A script that is fetched on first use, or nothing, with a message, if it does not come.
   * @template Module
   * @param {Promise<Module>} script
   */
  needs(script) {
    return script.catch(() => void this.form.showFault({ msg: NO_SCRIPT, loc: [] }));
  }

  /** Give up the actions that are not done. */
  dropActions() {
    this.#actions.drop();
  }

  /** Wait until the latest search has been drawn, refused or cancelled. `isCurrent` then says if it was drawn. */
  settled() {
    return this.#searches.settled();
  }

  /** @param {1 | -1} by 1 to redo */
  #undo(by) {
    // While actions are stuck, undoing means giving up the newest.
    if (by < 0 && isFailureShown() && this.#actions.dropNewest()) return;
    this.enqueue(() => {
      const state = this.history.move(by);
      if (!state) return;
      this.extras = state.extras;
      this.#show(state.request, this.stage.timeline?.atEnd ? END : 0, true);
    });
  }

  /**
   * Put an example or a file in the place of the user's work, which Undo brings back.
   * @param {ApiRequest} request
   */
  replace(request) {
    const wasOwn = this.form.isOwn || this.listeners.work?.some((name) => this.extras[name]);
    for (const name of this.listeners.work ?? []) delete this.extras[name];
    this.open(request, 0, true);
    if (wasOwn) this.history.offer();
  }

  /** @param {ApiRequest} fields a text that takes the place of the one in the box, and leaves the controls alone */
  replaceText(fields) {
    this.#actions.drop();
    this.#pasted.textReplaced();
    this.change(fields, "chosen", 0);
  }

  /** Show what the address holds, or else the first example. */
  start() {
    this.#address.forget();
    const view = readAddress();
    if (view instanceof Error) {
      this.request = { ...this.form.firstExample(), tree: undefined, position: undefined };
      this.form.show(this.request, {});
      this.form.showFault({ msg: view.message, loc: [] });
      this.#searches.settle(false);
    } else {
      this.extras = view?.extras ?? {};
      this.open(
        view ? { ...view.aside, ...view.request } : this.form.firstExample(),
        view?.step ?? 0,
        false,
        view?.countsFolded,
      );
    }
  }

  /**
   * Replace the whole request.
   * @param {ApiRequest} request
   * @param {number} step
   * @param {boolean} isNewEntry
   * @param {boolean} [countsFolded] see address.js
   */
  open(request, step, isNewEntry, countsFolded) {
    const home = OWN_PAGES[algorithmOf(request)?.family ?? ""] ?? ("game" in request ? "games" : "trees");
    if (home !== document.body.dataset.page?.replace("practice", "trees")) {
      location[isNewEntry ? "assign" : "replace"](
        (home === "trees" ? "./" : home) + fragment(request, step, countsFolded),
      );
      return undefined;
    }
    this.#actions.drop();
    return this.#show(this.form.spelledOut(request), step, isNewEntry, countsFolded);
  }

  /**
   * @param {ApiRequest} request
   * @param {number} step
   * @param {boolean} isNewEntry
   * @param {boolean} [countsFolded]
   */
  #show(request, step, isNewEntry, countsFolded) {
    this.request = Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
    this.history.record(this);
    this.#pasted.opened();
    this.form.show(this.request, {});
    return this.#search(step, isNewEntry, countsFolded);
  }

  /**
   * @param {ApiRequest} fields
   * @param {"typed" | "dragged" | "chosen"} how
   * @param {Where} where
   */
  change(fields, how = "chosen", where = this.#placeAfter(fields)) {
    // Opened folds, and which MCTS search is shown, belong to the old request.
    const stale = { open: undefined, shown: undefined, ...this.#unfixable };
    this.request = { ...this.request, ...stale, ...this.listeners.entailed?.(fields), ...fields };
    this.history.record(this, how === "typed" && this.#searches.awaitsTyping);
    this.#unfixable = {};
    this.#pasted.changed(fields);
    this.form.show(this.request, this.#pasted.implied);
    if (how === "chosen") return this.#search(where, true);
    const search = () => {
      // A spell of typing or dragging is one entry in the history.
      this.#search(where, !this.#isTyping);
      this.#isTyping = true;
    };
    if (how === "dragged") search();
    else this.#searches.afterTyping(search);
    return undefined;
  }

  /**
   * Where to open the changed search: still at the result, at the same node if only the convention
   * changed, and otherwise at the start.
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
   * @param {boolean} countsFolded
   * @returns {Promise<void>}
   */
  async #search(where, isNewEntry, countsFolded = where === END) {
    this.#searches.stop();
    this.#isTyping = false;
    const request = this.relevant;
    this.#writeAddress(typeof where === "number" ? where : 0, countsFolded, isNewEntry);
    const menu = document.getElementById("against");
    if (menu instanceof HTMLSelectElement) menu.value = this.extras.against ?? "";
    this.listeners.asked?.(request);
    const baselines = algorithmOf(request)?.options.includes("baselines") || undefined;
    const outcome = await this.#searches.load({
      request: { baselines, pause: "tree" in request || undefined, ...request },
      step: where,
      countsFolded,
      isWhole: this.stage instanceof TreeStage && this.stage.mode !== undefined,
      ...viewing({ ...this.extras, against: menu?.closest("[hidden]") ? undefined : this.extras.against }),
    });
    if (!outcome) return;
    if (outcome instanceof Refusal) return this.#refuse(outcome);
    this.form.features = featuresOf(outcome.trace);
    if (this.#adopt(outcome.trace.options ?? {})) return this.#search(where, false, countsFolded);
    this.#unfixable = {};
    this.#searches.settle(true);
    this.form.showFault();
    this.form.showIgnored(outcome.trace.ignored);
    this.player.show(outcome);
    this.listeners.answered?.(outcome.trace);
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    const field = refusal.fault.loc[1];
    this.#unfixable = field && !this.form.isTyped(String(field)) ? { [field]: undefined } : {};
    this.#searches.settle(false);
    this.form.showFault(refusal.fault);
    this.form.showIgnored();
    this.listeners.answered?.(refusal);
  }

  /**
   * @param {ApiRequest} implied the settings in the pasted text
   * @returns {boolean} whether they changed the request
   */
  #adopt(implied) {
    const overruled = this.#pasted.overruled(implied, this.request);
    for (const field of overruled) delete this.request[field];
    if (overruled.length) this.history.record(this, true);
    this.form.show(this.request, implied);
    return overruled.length > 0;
  }

  /**
   * Put more into the address, without running anything again.
   * @param {Record<string, string>} extras
   */
  remember(extras) {
    Object.assign(this.extras, extras);
    this.history.record(this);
    this.#writeAddress(this.player.transport.step, !this.player.isInParts, false);
  }

  /**
   * @param {number} step
   * @param {boolean} countsFolded
   * @param {boolean} isNewEntry
   */
  #writeAddress(step, countsFolded, isNewEntry) {
    const [request, { extras }] = [this.relevant, this];
    const aside = Object.fromEntries(Object.entries(this.request).filter(([field]) => !(field in request)));
    this.#address.setView({ request, aside, step, countsFolded, extras }, isNewEntry);
  }

  /** The address of what is shown, or nothing if that is too large for a link. */
  link() {
    return this.#address.link();
  }
}
