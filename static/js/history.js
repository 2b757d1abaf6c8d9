/** Undo and redo of the user's work. A step holds only the fields that it changed, so other choices stay. */

import { byId } from "./page.js";

const MOST_KEPT = 200;

/** @typedef {{request: ApiRequest, extras: Extras}} State */
/** @typedef {{part: keyof State, field: string, before: any, after: any}} Change */

export class History {
  /** @type {Change[][]} */
  #steps = [];
  #done = 0;
  /** @type {State | undefined} */
  #state;
  #work;
  #wasStep = false;

  /**
   * @param {string[]} work the fields and extras whose loss would be a loss of work
   * @param {(by: 1 | -1) => void} asked told when the user asks to redo, or to undo
   */
  constructor(work, asked) {
    this.#work = work;
    for (const id of ["undo", "undo-offer"])
      document.getElementById(id)?.addEventListener("click", () => asked(-1));
    document.getElementById("redo")?.addEventListener("click", () => asked(1));
    document.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      // A small box has the browser's own undo, unless it is on the node's card and nothing is typed in it.
      const box = event.target instanceof HTMLInputElement && event.target.type === "text" && event.target;
      if (box && !(box.closest("#editor") && box.value === box.defaultValue)) return;
      event.preventDefault();
      asked(key === "y" || event.shiftKey ? 1 : -1);
    });
  }

  /**
   * Call whenever the state may have changed.
   * @param {State} state
   * @param {boolean} continues whether this belongs to the last step, as the next letter of a word does
   */
  record({ request, extras }, continues = false) {
    const state = { request: { ...request }, extras: { ...extras } };
    const changes = differences(this.#state ?? state, state);
    this.#state = state;
    if (continues && this.#wasStep) {
      this.#steps[this.#done - 1].push(...changes);
      return;
    }
    this.#wasStep = changes.some(({ field }) => this.#work.includes(field));
    if (!this.#wasStep) return;
    this.#steps = [...this.#steps.slice(0, this.#done), changes].slice(-MOST_KEPT);
    this.#done = this.#steps.length;
    this.#show();
  }

  /**
   * Make a change part of the last step, as the computer's reply is part of the move that it answers.
   * @param {State} state
   */
  amend(state) {
    this.#wasStep = this.#done > 0;
    if (!this.#wasStep) this.#state = undefined;
    this.record(state, true);
  }

  /**
   * @param {1 | -1} by
   * @returns {State | undefined} the state with a step redone or undone, if there is one
   */
  move(by) {
    const step = this.#steps[by > 0 ? this.#done : this.#done - 1];
    if (!step || !this.#state) return undefined;
    const state = structuredClone(this.#state);
    for (const { part, field, before, after } of by > 0 ? step : [...step].reverse()) {
      const [from, to] = by > 0 ? [before, after] : [after, before];
      // A setting that has been chosen again since then stays.
      if (this.#work.includes(field) || isSame(state[part][field], from)) state[part][field] = to;
    }
    this.#done += by;
    this.#state = structuredClone(state);
    this.#show();
    return state;
  }

  /** On a page with no Undo button, show one until the next step. */
  offer() {
    byId("undo-offer").hidden = this.#done === 0 || document.getElementById("undo") !== null;
  }

  #show() {
    byId("undo-offer").hidden = true;
    document.getElementById("undo")?.classList.toggle("spent", this.#done === 0);
    document.getElementById("redo")?.classList.toggle("spent", this.#done === this.#steps.length);
  }
}

/**
 * @param {State} old
 * @param {State} now
 * @returns {Change[]}
 */
function differences(old, now) {
  return /** @type {const} */ (["request", "extras"]).flatMap((part) =>
    Object.keys({ ...old[part], ...now[part] })
      .map((field) => ({ part, field, before: old[part][field], after: now[part][field] }))
      .filter(({ before, after }) => !isSame(before, after)),
  );
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  return one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));
}
