/**
 * The player: a stage, the narration and the buttons that step through a trace.
 *
 *     const player = mount(element, { trace });
 *     await player.set({ trace: another, step: 12 });
 *     player.destroy();
 *
 * It builds all that it shows, and looks up nothing in the page, so a page may hold several.
 * `PlayerOptions` and `Content` in player/types.d.ts list what it takes.
 */

import { Refusal } from "./api.js";
import { Help } from "./player/help.js";
import { inPage, isolated } from "./player/housing.js";
import { listenForKeys } from "./player/keys.js";
import { Loader } from "./player/loading.js";
import { Narration } from "./player/narration.js";
import { Transport } from "./player/transport.js";
import { TreeStage } from "./tree/stage.js";
import { listenForOffers } from "./views/facts.js";

/** @import { Loaded } from "./player/loading.js" */
/** @import { Stage } from "./player/stage.js" */

/** A step that is the last, however long the trace. */
export const END = Number.MAX_SAFE_INTEGER;

/**
 * @param {HTMLElement} element
 * @param {PlayerOptions & Content} config
 */
export function mount(element, config = {}) {
  const { trace, request, step, rival, seat, ...options } = config;
  const player = new Player(element, options);
  if (trace || request) player.set({ trace, request, step, rival, seat });
  return player;
}

export class Player {
  #housing;
  #loader;
  #lifetime = new AbortController();
  /** @type {Content} what is on the stage */
  #content = {};
  /** @type {import("./player/pager.js").Pager | undefined} if that comes in parts */
  #pager;
  /** @type {Promise<Trace | Refusal | undefined>} */
  #latestSet = Promise.resolve(undefined);

  /**
   * @param {HTMLElement} element
   * @param {PlayerOptions} options
   */
  constructor(element, options) {
    this.options = options;
    this.#housing = options.ownsPage ? inPage(element) : isolated(element, options.css);
    this.#loader = new Loader(options.api, this.#housing.ready);
    this.element = this.#housing.element;
    this.narration = new Narration(options.pseudocode);
    this.transport = new Transport((step) => this.#goTo(step), this.narration.caption);
    this.help = new Help(options.moreKeys);
    /** @type {Stage} */
    this.stage = new (options.Stage ?? TreeStage)(this);
    this.element.append(
      ...this.stage.parts,
      this.narration.element,
      this.transport.element,
      this.narration.code,
      this.help.element,
    );
    this.transport.element.append(this.narration.codeButton);
    const { signal } = this.#lifetime;
    listenForKeys(this, signal);
    listenForOffers(this.element, (fields) => this.offer(fields), signal);
  }

  /**
   * Show another trace or request; or, given neither, another step of the same one.
   * @param {Content} content
   * @returns {Promise<Trace | Refusal | undefined>} undefined if a later call or `destroy` came first
   */
  async set(content) {
    if (content.trace || content.request) {
      this.#latestSet = this.#replace(content);
      return this.#latestSet;
    }
    const outcome = await this.#latestSet;
    if (this.#lifetime.signal.aborted) return undefined;
    if (typeof content.step === "number") this.stage.jump(content.step);
    return outcome;
  }

  /** Stop, and leave the element and the page as they were before mounting. */
  destroy() {
    this.#lifetime.abort();
    this.cancel();
    this.#pager?.stop();
    this.transport.pause();
    this.stage.destroy();
    for (const part of [this.narration, this.transport, this.help]) part.element.remove();
    this.narration.code.remove();
    this.options.pseudocode?.replaceChildren();
    this.#housing.remove();
  }

  /**
   * The first half of `set`, for a page that reports progress and refusals itself. Nothing changes on screen.
   * @param {Content} content
   */
  async load(content) {
    return this.#lifetime.signal.aborted ? undefined : this.#loader.load(content);
  }

  /** Give up on whatever is being loaded. */
  cancel() {
    this.#loader.cancel();
  }

  /**
   * The second half of `set`.
   * @param {Loaded} loaded
   */
  show(loaded) {
    if (this.stage.constructor !== loaded.Stage) {
      this.stage.destroy();
      this.stage = new loaded.Stage(this);
      this.narration.element.before(...this.stage.parts);
    }
    this.#content = loaded.content;
    this.#pager?.stop();
    this.#pager = loaded.pager;
    const { stage, transport } = this;
    transport.giveUp();
    transport.toNextMark =
      loaded.pager && stage instanceof TreeStage ? () => loaded.pager?.toNextMark(stage) : undefined;
    stage.load(loaded, loaded.where);
  }

  /** Whether the search on the stage comes in parts. */
  get isInParts() {
    return this.#pager !== undefined;
  }

  /** @param {number} step */
  #goTo(step) {
    if (this.#pager && this.stage instanceof TreeStage) this.#pager.goTo(this.stage, step);
    else this.stage.goTo(step);
  }

  /** Get every step of a search that comes in parts. False if that could not be done. */
  async fetchAll() {
    return !(this.#pager && this.stage instanceof TreeStage) || this.#pager.fetchAll(this.stage);
  }

  /**
   * Get a subtree that the trace leaves out.
   * @param {number[]} path
   */
  unfold(path) {
    const { request } = this.#content;
    if (this.#pager && this.stage instanceof TreeStage) this.#pager.open(this.stage, path);
    else if (this.options.api && request) this.#askAgain(request, path);
    else this.narration.say("This subtree was folded when the search was recorded, so it stays closed.");
  }

  /**
   * @param {ApiRequest} fields what a control in a figure offers: another depth, search or value
   * @param {boolean} isDragged whether more such changes may follow at once. Each then shows its result.
   */
  offer(fields, isDragged = false) {
    const { api, onOffer } = this.options;
    const { request } = this.#content;
    if (onOffer) onOffer(fields, isDragged);
    else if (api && request) this.#askAgain({ ...request, open: undefined, ...fields }, isDragged ? END : 0);
    else this.narration.say("That needs another search, and only this one was recorded.");
  }

  /**
   * @param {ApiRequest} request
   * @param {Where} step
   */
  #askAgain(request, step) {
    this.#latestSet = this.#replace({
      ...this.#content,
      trace: undefined,
      request,
      step,
      countsFolded: false,
    });
  }

  /** @param {Content} content */
  async #replace(content) {
    this.transport.pause();
    if (!content.trace) this.narration.say("Searching…");
    const outcome = await this.load(content);
    if (outcome instanceof Refusal) {
      this.narration.say(outcome.message);
      return outcome;
    }
    if (outcome) this.show(outcome);
    return outcome?.trace;
  }
}
