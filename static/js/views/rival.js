/** The second run of a comparison, which plays step for step beside the first. */

import { caption } from "../captions.js";
import { byId, html } from "../dom.js";
import { grouped, show } from "../format.js";
import { TreeView } from "../tree/view.js";
import { table } from "./facts.js";

/** @import { Timeline } from "../timeline.js" */

/** @type {Record<string, string>} */
const TITLES = { minimax: "Minimax", alphabeta: "Alpha-beta", mcts: "MCTS" };

export class Rival {
  /**
   * @param {import("../stage.js").Run} run
   * @param {string} title
   */
  constructor({ timeline, model, story }, title) {
    this.timeline = timeline;
    this.story = story;
    this.title = title;
    this.view = new TreeView(byId("rival-drawing"), model, story);
  }

  /**
   * Go to a step, and add what there is to say about it to the other run's scene.
   * @param {number} step
   * @param {Timeline} first the other run
   * @param {Scene} firstScene
   */
  follow(step, first, firstScene) {
    const { timeline } = this;
    const before = timeline.step;
    timeline.seek(step);
    const scene = this.story.scene();
    this.view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    const tally = timeline.trace.algorithm === "mcts" ? this.story.counter() : scene.tally;
    byId("rival-title").replaceChildren(html("b", {}, this.title), ` · ${tally}`);
    const words = caption(timeline.line.caption, timeline.event ?? timeline.trace.result, timeline.trace);
    firstScene.figure = [
      timeline.atEnd && first.atEnd ? this.#counts(first) : html("p", { class: "rival-words" }, ...words),
    ];
    firstScene.tally = `${TITLES[first.trace.algorithm]} · ${firstScene.tally}`;
  }

  /** @param {Timeline} first */
  #counts(first) {
    const runs = [first, this.timeline];
    /**
     * @param {string} title
     * @param {(result: Result) => string} fact
     */
    const row = (title, fact) => [title, ...runs.map(({ trace }) => fact(trace.result))];
    const rows = [
      row("Move", ({ move }) => move ?? "none"),
      row("Value", ({ value, iterations }) => (iterations ? `about ${show(value, 2)}` : show(value))),
      row("Leaves or playouts", ({ leaves_evaluated }) => grouped(leaves_evaluated)),
      row("Nodes", ({ nodes_visited }) => grouped(nodes_visited)),
    ];
    return table(verdict(runs), ["Run", TITLES[first.trace.algorithm], this.title], rows);
  }
}

/**
 * Two different moves may be equally good, and only minimax knows every move's value.
 * @param {Timeline[]} runs
 */
function verdict(runs) {
  const [left, right] = runs.map(({ trace }) => trace.result.path[0]);
  if (left === right) return "Both choose the same move";
  const [sampled, exact] = ["mcts", "minimax"].map(
    (name) => runs.find(({ trace }) => trace.algorithm === name)?.trace,
  );
  if (!sampled || !exact) return "They choose different moves";
  const child = exact.nodes.filter(({ parent }) => parent === 0)[sampled.result.path[0]];
  const weighed = exact.events.find((event) => event.type === "update" && event.child === child.id);
  if (weighed?.type !== "update") return "They choose different moves";
  if (weighed.returned === exact.result.value) return "MCTS’s move is different, but as good";
  return `MCTS’s move is worse: it is worth ${show(weighed.returned)}`;
}
