/** The second run of a comparison, which plays step for step beside the first. */

import { caption } from "../captions.js";
import { html } from "../dom.js";
import { grouped, inFull, show } from "../format.js";
import { table } from "../views/facts.js";
import { listenForGestures } from "./gestures.js";
import { TreeView } from "./view.js";

/** @import { Run } from "./stage.js" */

export class Rival {
  drawing = html("div", { class: "drawing" });
  tally = html("p", { class: "tally" });
  #element = html("div", { class: "rival" }, this.drawing, this.tally);

  /**
   * @param {HTMLElement} firstDrawing which it goes beside
   * @param {Run} run
   * @param {[first: string, second: string]} titles
   * @param {Trace} firstTrace
   */
  constructor(firstDrawing, { timeline, model, story }, titles, firstTrace) {
    this.timeline = timeline;
    this.model = model;
    this.story = story;
    this.titles = headings(...titles, firstTrace);
    firstDrawing.after(this.#element);
    this.view = new TreeView(this.drawing, model, story);
    listenForGestures(this.drawing, {
      pan: (dx, dy) => this.view.pan(dx, dy),
      zoom: (factor, x, y) => this.view.zoom(factor, { x, y }),
      tap: () => undefined,
    });
  }

  remove() {
    this.view.stop();
    this.#element.remove();
  }

  /**
   * Go to a step, and add what there is to say about it to the other run's scene.
   * @param {number} step
   * @param {Run} first the other run
   * @param {Scene} firstScene
   */
  follow(step, first, firstScene) {
    const { timeline } = this;
    const before = timeline.step;
    timeline.seek(step);
    const scene = this.story.scene();
    this.view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    const tally = timeline.trace.result.iterations ? this.story.counter() : scene.tally;
    this.tally.replaceChildren(html("b", {}, this.titles[1]), ` · ${tally}`);
    const words = caption(timeline.line.caption, timeline.event ?? timeline.trace.result, timeline.trace);
    firstScene.figure = [
      timeline.atEnd && first.timeline.atEnd
        ? this.#counts(first)
        : html("p", { class: "rival-words" }, ...words),
    ];
    firstScene.tally = `${this.titles[0]} · ${firstScene.tally}`;
  }

  /** @param {Run} first */
  #counts(first) {
    const runs = [first.model, this.model];
    /**
     * @param {string} title
     * @param {(result: Result) => string} fact
     */
    const row = (title, fact) => [title, ...runs.map(({ trace }) => fact(trace.result))];
    const isLimited = runs.some(({ trace }) => trace.result.depth !== undefined);
    const rows = [
      ...(isLimited ? [row("Depth", ({ depth }) => String(depth ?? "to the end"))] : []),
      row("Move", ({ move }) => move ?? "none"),
      row("Value", ({ value, iterations }) =>
        iterations ? `about ${show(value, 2)}` : value === null ? "none" : inFull(value),
      ),
      row("Leaves or playouts", ({ leaves_evaluated }) => grouped(leaves_evaluated)),
      row("Nodes", ({ nodes_visited }) => grouped(nodes_visited)),
    ];
    return table(verdict(runs, this.titles), ["Run", ...this.titles], rows);
  }
}

/**
 * Headings that tell two runs apart. Runs of one name differ only in the table, if at all.
 * @param {string} first
 * @param {string} second
 * @param {Trace} trace the first run's
 * @returns {[string, string]}
 */
function headings(first, second, { events }) {
  if (first !== second) return [first, second];
  return events.some(({ type }) => type === "store")
    ? [`${first}, table`, `${second}, no table`]
    : [first, `${second} again`];
}

/**
 * Two different moves may be equally good, and only a search that cuts nothing knows every move's value.
 * @param {import("./model.js").TreeModel[]} runs
 * @param {string[]} titles
 */
function verdict(runs, titles) {
  const [left, right] = runs.map(({ trace }) => trace.result.path[0]);
  const sampler = runs.findIndex(({ trace }) => trace.result.iterations);
  const isUneven = sampler < 0 && runs[0].trace.result.depth !== runs[1].trace.result.depth;
  // A user's own search may return only a value.
  if ((left === undefined) !== (right === undefined)) return "What each returns";
  const choice = left === right ? "Both choose the same move" : "They choose different moves";
  if (isUneven) return `${choice}, at different depths`;
  if (left === right) return choice;
  const sampled = runs[sampler]?.trace;
  const exact = runs.find(({ trace, hasWindows }) => !trace.result.iterations && !hasWindows)?.trace;
  if (!sampled || !exact) return choice;
  const child = exact.nodes.filter(({ parent }) => parent === 0)[sampled.result.path[0]];
  const weighed = exact.events.find((event) => event.type === "update" && event.child === child.id);
  if (weighed?.type !== "update") return choice;
  const { depth, value } = exact.result;
  // MCTS may have seen past the depth limit, so a lower score there proves nothing.
  if (depth !== undefined)
    return `At depth ${depth}, ${titles[sampler]}’s move scores ${inFull(weighed.returned)}; deeper may differ`;
  if (weighed.returned === value) return `${titles[sampler]}’s move is different, but as good`;
  return `${titles[sampler]}’s move is worse: it is worth ${inFull(weighed.returned)}`;
}
