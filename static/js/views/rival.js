/** The second run of a comparison, which plays step for step beside the first. */

import { Refusal } from "../api.js";
import { caption } from "../captions.js";
import { byId, html } from "../dom.js";
import { grouped, show } from "../format.js";
import { TreeView } from "../tree/view.js";
import { table } from "./search-tables.js";

/** @import { Timeline } from "../timeline.js" */

/** @type {Record<string, string>} */
const TITLES = { minimax: "Minimax", alphabeta: "Alpha-beta", mcts: "MCTS" };

/**
 * The run to compare with, if the page's menu has the one that `key` names.
 * @param {import("../api.js").Endpoint} traces
 * @param {ApiRequest} request
 * @param {string | undefined} key
 * @returns {Promise<{trace: Trace, title: string} | {failure: Refusal | undefined} | undefined>}
 */
export async function fetchRival(traces, request, key) {
  const menu = document.getElementById("against");
  if (!(menu instanceof HTMLSelectElement)) return undefined;
  menu.value = key ?? "";
  const option = menu.selectedOptions[0];
  if (!option?.dataset.changes) return undefined;
  const changes = { ...JSON.parse(option.dataset.changes), open: undefined, baselines: false, events: true };
  const trace = await traces.post({ ...request, ...changes });
  return trace && !(trace instanceof Refusal) ? { trace, title: option.text } : { failure: trace };
}

/** @param {Trace} trace */
export function titleOf({ algorithm }) {
  return TITLES[algorithm];
}

export class Rival {
  /**
   * @param {ReturnType<typeof import("../stories/tell.js").tell>} told
   * @param {string} title
   */
  constructor({ timeline, model, story }, title) {
    this.timeline = timeline;
    this.story = story;
    this.title = title;
    this.view = new TreeView(byId("rival-drawing"), model, story);
  }

  /**
   * Go to a step, and return what to say about it.
   * @param {number} step
   * @param {Timeline} first the other run
   */
  follow(step, first) {
    const { timeline } = this;
    const before = timeline.step;
    timeline.seek(step);
    const scene = this.story.scene();
    this.view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    const tally = timeline.trace.algorithm === "mcts" ? this.story.counter() : scene.tally;
    byId("rival-title").replaceChildren(html("b", {}, this.title), ` · ${tally}`);
    if (timeline.atEnd && first.atEnd) return [this.#counts(first)];
    const words = caption(timeline.line.caption, timeline.event ?? timeline.trace.result, timeline.trace);
    return [html("p", { class: "rival-words" }, ...words)];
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
    return table(verdict(runs), ["Run", titleOf(first.trace), this.title], rows);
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
