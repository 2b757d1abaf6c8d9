/** Plays a search that comes in parts: it gives the stage whichever part has the step that is wanted. */

import { Refusal } from "../api.js";
import { countUpTo } from "../sorted.js";
import { TreeModel } from "../tree/model.js";
import { Parts } from "./parts.js";

/** @import { Parted } from "./parts.js" */
/** @import { TreeStage } from "../tree/stage.js" */

export class Pager {
  /** @type {(Parts | undefined)[]} of the search and of any that it is compared with, unless that came whole */
  #runs;
  #firsts;
  /** Ends when the user goes to another step. */
  #errand = new AbortController();

  /**
   * @param {Api} api
   * @param {{request: ApiRequest, trace: Trace | undefined}[]} runs
   */
  constructor(api, runs) {
    this.#firsts = runs.map(({ trace }) => trace);
    this.#runs = runs.map(
      ({ request, trace }) => trace?.part && new Parts(api, request, /** @type {Parted} */ (trace)),
    );
  }

  /** The part of each run that is to be drawn. */
  get traces() {
    return this.#runs.map((parts) => parts?.current);
  }

  /**
   * Get what is needed to open the search at this place.
   * @param {Where} where
   * @param {boolean} countsFolded whether a step is one of a folded trace
   * @returns {Promise<number | Refusal | undefined>} its position
   */
  async prepare(where, countsFolded) {
    const position = Array.isArray(where)
      ? await this.#visitOf(where)
      : countsFolded
        ? await this.#unfolded(where)
        : where;
    if (typeof position !== "number") return position;
    const outcome = await this.#fetch(position, this.#errand.signal);
    if (outcome !== true) return outcome;
    this.#turnTo(position);
    return position;
  }

  /** @param {number[]} path */
  async #visitOf(path) {
    const trace = this.#runs[0] ? await this.#runs[0].open(path, 0) : this.#firsts[0];
    if (!trace || trace instanceof Refusal) return trace;
    const line = new TreeModel(trace).follow(path);
    const index = trace.events
      .map(({ type, node }) => type === "visit" && line.includes(node))
      .lastIndexOf(true);
    return trace.part?.steps[index] ?? index + 1;
  }

  /**
   * In a comparison, the first run decides, unless it has ended by then.
   * @param {number} step of a folded trace
   */
  async #unfolded(step) {
    for (const [index, trace] of this.#firsts.entries()) {
      const [parts, end] = [this.#runs[index], trace?.part?.end ?? (trace?.events.length ?? 0) + 1];
      if (step >= end) continue;
      if (!parts || step <= 0 || trace?.result.iterations) return step; // MCTS was never folded
      const reply = await parts.atFoldedStep(step);
      if (!reply || reply instanceof Refusal) return reply;
      if (reply.part.around < end) return reply.part.around;
    }
    return Number.MAX_SAFE_INTEGER;
  }

  /**
   * @param {TreeStage} stage
   * @param {number} position
   */
  async goTo(stage, position) {
    const isThere = await this.#reach(stage, position);
    if (isThere) stage.player.transport.resume();
    return isThere;
  }

  /**
   * @param {TreeStage} stage
   * @param {number} position
   * @returns {Promise<boolean>} whether it got there before the user went elsewhere
   */
  async #reach(stage, position) {
    const { transport } = stage.player;
    const [from, signal] = [transport.step, this.#newErrand(stage)];
    if (!this.#runs.every((parts) => !parts || parts.holding(position))) {
      // Every part has the result, and the way to it. The rest of the last step can follow.
      const { timeline, rival } = stage;
      if (timeline && position >= timeline.length && !rival && !timeline.trace.result.iterations)
        stage.goTo(position);
      if (!(await this.#wait(stage, position, () => this.#fetch(position, signal), signal))) return false;
    }
    transport.waitFor(undefined);
    if (this.#turnTo(position)) stage.turnTo(this.traces, position);
    else {
      stage.goTo(position);
      if (position !== from) for (const parts of this.#runs) parts?.lookAhead(position, position - from);
    }
    return true;
  }

  /**
   * Go to the next cut, hit or iteration, through as many parts as have none.
   * @param {TreeStage} stage
   */
  async toNextMark(stage) {
    for (let after = stage.player.transport.step; stage.view && stage.timeline; ) {
      const { timeline, view } = stage;
      const marks = view.story.marks.map((step) => timeline.positionOf(step));
      const [next, last] = [marks[countUpTo(marks, after)], timeline.trace.part?.last ?? Infinity];
      if (next <= last || !view.story.hasMarksAfter?.(last)) return this.goTo(stage, next ?? Infinity);
      after = Math.max(after, last);
      if (!(await this.#reach(stage, after + 1))) break;
    }
    return false;
  }

  /**
   * Get the whole of each search, for a picture of all of it.
   * @param {TreeStage} stage
   */
  async fetchAll(stage) {
    const [position, signal] = [stage.player.transport.step, this.#newErrand(stage)];
    stage.player.transport.pause();
    for (const parts of this.#runs)
      if (parts && !(await this.#wait(stage, position, () => parts.fetchAll(position), signal))) return false;
    return (await this.goTo(stage, position)) && this.#runs.every((parts) => !parts || parts.isWhole);
  }

  /**
   * Show what is inside a folded node, and stay at this step.
   * @param {TreeStage} stage
   * @param {number[]} path
   */
  async open(stage, path) {
    const [[main], position, signal] = [this.#runs, stage.player.transport.step, this.#newErrand(stage)];
    stage.player.transport.pause();
    if (!main || !(await this.#wait(stage, position, () => main.open(path, position), signal))) return;
    if (await this.goTo(stage, position)) stage.reveal(path);
  }

  stop() {
    this.#errand.abort();
    for (const parts of this.#runs) parts?.cancel();
  }

  /** @param {TreeStage} stage */
  #newErrand({ view }) {
    this.#runs[0]?.pin(view?.selected ? view.model.pathTo(view.selected).slice(0, -1) : []);
    this.#errand.abort();
    this.#errand = new AbortController();
    return this.#errand.signal;
  }

  /**
   * @param {TreeStage} stage
   * @param {number} position
   * @param {() => Promise<unknown>} call
   * @param {AbortSignal} signal
   */
  async #wait({ player }, position, call, signal) {
    player.transport.waitFor(position);
    const outcome = await (player.options.untilAnswered?.(call, signal) ?? call());
    if (signal.aborted) return false;
    if (outcome && !(outcome instanceof Refusal)) return true;
    player.transport.giveUp();
    if (
      outcome instanceof Refusal &&
      player.transport.shown !== Math.min(position, player.stage.timeline?.length ?? 0)
    )
      player.narration.say(`That part of the search did not come. ${outcome.message}`);
    return false;
  }

  /**
   * @param {number} position
   * @param {AbortSignal} signal
   * @returns {Promise<true | Refusal | undefined>}
   */
  async #fetch(position, signal) {
    for (const parts of this.#runs) {
      while (parts && !parts.holding(position)) {
        const reply = await parts.fetch(position);
        if (reply instanceof Refusal) return reply;
        if (!reply || signal.aborted) return undefined;
      }
    }
    return true;
  }

  /**
   * @param {number} position
   * @returns {boolean} whether any run needs another part for it
   */
  #turnTo(position) {
    const before = this.traces;
    for (const parts of this.#runs) if (parts) parts.current = parts.holding(position) ?? parts.current;
    return this.traces.some((trace, index) => trace !== before[index]);
  }
}
