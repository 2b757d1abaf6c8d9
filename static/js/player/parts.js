/** The parts of one long search that have come, and the asking for more. */

import { Endpoint, Refusal } from "../api.js";

const MOST_KEPT = 12;
const MOST_OPENED = 30;
/** With this stretch, a search comes whole if the server allows that many events. */
const LONGEST_STRETCH = 125_000;
/** The next part is asked for when less than this share of the current one is left. */
const NEARLY_OUT = 0.6;

/** @typedef {Trace & {part: Part}} Parted */

export class Parts {
  /** @type {Parted[]} the most recent first */
  #kept;
  /** @type {number[][]} the paths of the folded nodes that the user has opened */
  #opened = [];
  /** @type {number[]} the path of the selected node's parent */
  #pinned = [];
  /** @type {{around: number, isAhead: boolean, reply: Promise<Parted | Refusal | undefined>} | undefined} */
  #asked;
  /** @type {number | undefined} so that a part that does not come is asked for ahead only once */
  #lastAhead;
  #endpoint;
  #request;

  /**
   * @param {Api} api
   * @param {ApiRequest} request
   * @param {Parted} trace its first reply
   */
  constructor(api, request, trace) {
    this.#endpoint = new Endpoint(api, "traces");
    this.#request = request;
    this.#kept = [trace];
    this.current = trace;
  }

  /**
   * A part that has every step around this position, if one has come.
   * @param {number} position
   */
  holding(position) {
    const within = this.#within(position);
    const holds = (/** @type {Parted} */ { part }) => part.first <= within && within <= part.last;
    return this.#kept.includes(this.current) && holds(this.current) ? this.current : this.#kept.find(holds);
  }

  /**
   * A reply that is on its way is waited for, or dragging the scrubber would start a search at every pixel.
   * So the caller must see whether the part that it needs by then has come.
   * @param {number} position
   */
  fetch(position) {
    const [asked, around] = [this.#asked, this.#within(position)];
    const { first, last } = this.current.part;
    const isUseful = asked && (!asked.isAhead || Math.abs(asked.around - around) < last - first);
    return isUseful ? asked.reply : this.#ask(around);
  }

  /**
   * Ask for what lies past the current part, if the user is heading there.
   * @param {number} position
   * @param {number} direction
   */
  lookAhead(position, direction) {
    const { first, last } = this.current.part;
    const [edge, left] = direction > 0 ? [last + 1, last - position] : [first - 1, 10 * (position - first)];
    const around = direction > 0 ? edge : this.#within(edge - Math.floor((last - first) * NEARLY_OUT));
    if (this.#asked || left > (last - first) * NEARLY_OUT || this.holding(edge) || around === this.#lastAhead)
      return;
    this.#lastAhead = around;
    this.#ask(around, {}, true);
  }

  /**
   * Get the part at this position again, with a folded node opened.
   * @param {number[]} path
   * @param {number} position
   */
  async open(path, position) {
    this.#opened = [...this.#opened.filter((other) => `${other}` !== `${path}`), path].slice(-MOST_OPENED);
    const reply = await this.#ask(position);
    if (reply && !(reply instanceof Refusal)) this.#kept = [reply];
    return reply;
  }

  /** @param {number[]} path of a node that later parts must open, so that the selection is not lost */
  pin(path) {
    if (`${path}` === `${this.#pinned}`) return;
    this.#pinned = path;
    if (!path.length || this.isWhole) return;
    if (this.#asked?.isAhead) this.cancel();
    [this.#kept, this.#lastAhead] = [this.#kept.filter((trace) => trace === this.current), undefined];
  }

  get isWhole() {
    return this.current.part.steps.length + 1 === this.current.part.end;
  }

  /** @param {number} position */
  async fetchAll(position) {
    if (this.isWhole) return this.current;
    const reply = await this.#ask(position, { outline: undefined, stretch: LONGEST_STRETCH });
    if (!reply || reply instanceof Refusal || reply.part) return reply;
    const { end, outline } = this.current.part;
    const steps = Array.from({ length: end - 1 }, (_, index) => index + 1);
    this.#kept = [
      Object.assign(reply, { part: { around: position, first: 0, last: end, end, steps, outline } }),
    ];
    return reply;
  }

  /**
   * Get the part at a step of an earlier release's link, which counted only the steps of a folded trace.
   * @param {number} step
   */
  atFoldedStep(step) {
    return this.#ask(step, { counts_folded: true });
  }

  cancel() {
    this.#asked = undefined;
    this.#endpoint.cancel();
  }

  /** @param {number} position */
  #within(position) {
    return Math.max(0, Math.min(position, this.current.part.end));
  }

  /**
   * @param {number} around
   * @param {ApiRequest} fields
   * @returns {Promise<Parted | Refusal | undefined>}
   */
  #ask(around, fields = {}, isAhead = false) {
    const given = Array.isArray(this.#request.open) ? this.#request.open : [];
    const open = [...given, ...this.#opened, this.#pinned].slice(-Math.max(given.length, 2 * MOST_OPENED));
    const { outline } = this.current.part;
    const reply = this.#endpoint
      .post({ ...this.#request, around, outline, open, ...fields })
      .then((outcome) => {
        if (this.#asked?.reply === reply) this.#asked = undefined;
        if (outcome?.part) this.#kept = [outcome, ...this.#kept].slice(0, MOST_KEPT);
        return outcome;
      });
    this.#asked = { around, isAhead, reply };
    return reply;
  }
}
