/** Plays a learning trace: the world or the game's board, the weights, and charts of the progress. */

import { apart } from "../apart.js";
import { html, svg } from "../dom.js";
import { grouped, toNumber } from "../format.js";
import { countUpTo } from "../sorted.js";
import { Timeline } from "../timeline.js";
import { HalvedStage } from "../views/halves.js";
import { lineChart } from "../views/line-chart.js";
import { Grid } from "./grid.js";
import { QTable } from "./q-table.js";

/** @param {TraceEvent | undefined} event */
const roundOf = (event) =>
  event?.type === "bellman" ? event.sweep : event?.type === "learn" ? event.episode : 0;

export class LearningStage extends HalvedStage {
  /** @type {HelpText} */
  help = { keys: [["N, O", "The start of the next sweep, episode or game; the end of this one"]] };
  world = html("div", { class: "world" });
  #weightBars = html("div", { class: "weight-bars" });
  /** What one round of learning is called. */
  #round = "";
  /** @type {ReturnType<typeof lineChart>[]} */
  #charts = [];
  /** @type {import("../boards/board.js").Boards | undefined} */
  #boards;
  /** @type {Grid | undefined} */
  grid;
  /** @type {QTable | undefined} */
  #table;
  #largestWeight = 1;
  /** @type {Pacing} */
  #pacing = {
    marks: [],
    markName: "",
    phases: ["Update"],
    counter: () => `Step ${grouped(this.timeline?.step ?? 0)} of ${grouped(this.timeline?.last ?? 0)}`,
    // To the end of this sweep, episode or game.
    stepOver: () => {
      const { marks } = this.#pacing;
      return (marks[countUpTo(marks, (this.timeline?.step ?? 0) + 1)] ?? this.timeline?.last ?? 0) - 1;
    },
  };

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    super(player, "learning", "The world and the learner’s progress");
    this.mainSide.append(this.world);
    this.chartSide.prepend(this.#weightBars);
  }

  /** @type {HalvedStage["load"]} */
  load({ trace, boards }, where) {
    this.#boards = boards;
    const { events, result, board, layout, nodes } = /** @type {LearningTrace} */ (trace);
    this.timeline = new Timeline(trace);
    this.grid = layout && new Grid(layout, nodes);
    if (this.grid) this.world.replaceChildren(this.grid.element);
    // Linear Q-learning has weights in place of a table. A chart has first claim if the cells can show Q.
    const hasTable = result.q && !result.weights && !(this.grid?.holdsQ && result.progress.length);
    this.#table?.element.remove();
    this.#table = layout && hasTable ? new QTable(layout.actions, nodes) : undefined;
    if (this.#table) this.charts.before(this.#table.element);
    this.chartSide.classList.toggle("charted", result.progress.length > 0);
    this.#pacing.marks = this.timeline.stepsWhere((event, before) => roundOf(event) !== roundOf(before));
    this.#round = events[0]?.type === "bellman" ? "Sweep" : board ? "Game" : "Episode";
    this.#pacing.markName = `Next ${this.#round.toLowerCase()}`;
    const weights = [
      Object.values(result.weights ?? {}),
      ...events.map((event) => (event.type === "learn" && event.weights) || []),
    ];
    this.#largestWeight = weights.flat().reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9);
    this.#charts = result.progress.map(({ title, unit, at, lines }) => {
      const series = Object.entries(lines).map(([name, ys], index) => ({ name, ys, style: `line-${index}` }));
      return lineChart(title, { name: unit, xs: at }, series);
    });
    this.charts.replaceChildren(...this.#charts.map(({ element }) => element));
    this.player.transport.load(this.timeline, this.#pacing);
    this.goTo(Array.isArray(where) ? 0 : where);
  }

  /** @param {number} step */
  goTo(step) {
    const { timeline } = this;
    if (!timeline) return;
    const before = timeline.step;
    timeline.seek(step);
    const { event, atEnd } = timeline;
    const trace = /** @type {LearningTrace} */ (timeline.trace);
    const learned = event?.type === "learn" ? event : undefined;
    if (this.#boards) {
      this.world.replaceChildren(
        this.#boards.framed("The position being rated", learned?.cells ?? this.#boards.start.cells),
      );
    } else this.#drawWorld(timeline, trace, timeline.step === before + 1);
    const names = Object.keys(trace.result.weights ?? {});
    this.#drawWeights(names, atEnd ? Object.values(trace.result.weights ?? {}) : (learned?.weights ?? []));
    for (const chart of this.#charts) chart.mark(atEnd ? Infinity : roundOf(event));

    const axes = trace.layout?.down[0] === "21" ? " · Your total, by the dealer’s card" : "";
    const tally =
      (event ? `${this.#round} ${grouped(roundOf(event))}` : atEnd ? "At the end" : "At the start") + axes;
    this.narrate(timeline, this.#pacing, { tally });
  }

  /**
   * @param {Timeline} timeline
   * @param {LearningTrace} trace
   * @param {boolean} forwards
   */
  #drawWorld(timeline, trace, forwards) {
    const { event, atEnd } = timeline;
    const { values, policy, q } = trace.result;
    const learned = event?.type === "learn" ? event : undefined;
    /** @param {number} state */
    const viewOf = (state) => {
      const name = trace.nodes[state].name ?? "";
      const actions = trace.layout?.actions[state] ?? [];
      if (atEnd)
        return {
          value: values[name],
          best: policy?.[name],
          q: q && actions.map((action) => q[name][action]),
        };
      const [planned, tried] = [timeline.latest("bellman", state), timeline.latest("learn", state)];
      // A linear update moves every state at once.
      const value =
        learned?.values?.[state] ?? (planned ?? tried)?.value ?? toNumber(trace.nodes[state].value ?? 0);
      return {
        value,
        best: planned?.action ?? (learned?.values && state !== learned.node ? undefined : tried?.best),
        q: tried?.q ?? trace.starting_q?.[state],
      };
    };
    const views = trace.nodes.map(({ id }) => viewOf(id));
    this.grid?.show(views);
    this.#table?.show(views, learned);
    this.grid?.mark(event?.node, learned?.next, forwards);
  }

  /**
   * @param {string[]} names
   * @param {number[]} weights
   */
  #drawWeights(names, weights) {
    const print = apart(weights, 3);
    const rows = names.flatMap((name, index) => {
      const weight = weights[index] ?? 0;
      const share = weight / this.#largestWeight;
      const bar = svg("rect", { x: Math.min(0, share), width: Math.max(0.005, Math.abs(share)), height: 1 });
      const scale = svg(
        "svg",
        { viewBox: "-1 0 2 1", preserveAspectRatio: "none", "aria-hidden": "true" },
        bar,
      );
      return [html("span", {}, `Weight of ${name}`), scale, html("b", {}, print(weight))];
    });
    this.#weightBars.classList.toggle("many", names.length > 6);
    this.#weightBars.replaceChildren(...rows);
  }
}
