/** Plays a bandit trace: a bar for each arm, and the regret of each policy. */

import { button, byId, html, svg } from "../dom.js";
import { grouped, rounded, show, toNumber } from "../format.js";
import { Playback } from "../playback.js";
import { Timeline } from "../timeline.js";
import { lineChart } from "../views/line-chart.js";
import { narrate } from "../views/narration.js";

/** Fires "pull", with the arm as its detail, when the user pulls one. */
export class BanditStage extends Playback {
  /** @type {ReturnType<typeof lineChart>[]} */
  #charts = [];
  /** @type {HTMLElement[]} */
  #arms = [];
  #range = { low: 0, high: 1 };
  /** @type {Pacing} Each pull is two steps: the choice, and the payout. */
  #pacing = {
    marks: [],
    markName: "Next pull",
    phases: ["Choose", "Pull"],
    counter: () => `Pull ${grouped(this.#pullsSoFar())} of ${grouped(this.#result?.checkpoints.at(-1) ?? 0)}`,
    stepOver: () => (this.timeline?.step ?? 0) + 20,
  };

  /** @param {import("../playback.js").PlaybackListeners} listeners */
  constructor(listeners) {
    super(listeners);
    byId("over").textContent = "Ten pulls";
    for (const id of ["log-axis", "show-bound"]) {
      byId(id).addEventListener("change", () => {
        this.#drawCharts();
        this.goTo(this.timeline?.step ?? 0);
      });
    }
  }

  get #result() {
    return /** @type {BanditResult | undefined} */ (this.timeline?.trace.result);
  }

  #pullsSoFar() {
    const { timeline } = this;
    return timeline?.atEnd ? (this.#result?.checkpoints.at(-1) ?? 0) : Math.ceil((timeline?.step ?? 0) / 2);
  }

  /** @type {Playback["prepare"]} */
  async prepare(trace) {
    return (where) => this.#load(trace, where);
  }

  /**
   * @param {Trace} trace
   * @param {Where} where
   */
  #load(trace, where) {
    this.timeline = new Timeline(trace);
    this.#pacing.marks = this.timeline.stepsWhere(({ type }) => type === "choose");
    this.#arms = trace.nodes.map(({ id }) => {
      const pull = () => this.dispatchEvent(new CustomEvent("pull", { detail: id }));
      return html("div", { class: "arm" }, button(`Pull arm ${id + 1}`, pull));
    });
    byId("bars").replaceChildren(...this.#arms);
    this.#drawCharts();
    this.player.load(this.timeline, this.#pacing, this.#pacing);
    this.goTo(Array.isArray(where) ? 0 : where);
  }

  /** @param {number} step */
  goTo(step) {
    const { timeline } = this;
    if (!timeline) return;
    timeline.seek(step);
    const { events } = timeline.trace;
    const pulled = events[timeline.step - 1 - (timeline.step % 2)];
    const tally =
      pulled?.type === "pull" && !timeline.atEnd
        ? `Regret: ${rounded(pulled.regret)} expected, ${rounded(pulled.realised)} realised`
        : timeline.atEnd
          ? "The true means, and the average pulls"
          : "Regret: 0";
    this.#range = rangeAt(timeline);
    for (const arm of this.#arms.keys()) this.#drawArm(timeline, arm);
    for (const chart of this.#charts) chart.mark(this.#pullsSoFar());
    narrate(timeline, this.#pacing, { tally, panels: () => [] });
    this.player.update();
    this.listeners.stepped(timeline.step);
  }

  /**
   * @param {Timeline} timeline
   * @param {number} arm
   */
  #drawArm(timeline, arm) {
    const { event, step, atEnd, trace } = timeline;
    const truth = toNumber(trace.nodes[arm].value ?? 0);
    const latest = timeline.latest("pull", arm);
    const [mean, count] = atEnd
      ? [truth, this.#result?.counts[arm] ?? 0]
      : [latest?.mean ?? 0, latest?.count ?? 0];
    // After a payout, the bonuses in force are those of the coming choice.
    const choice = event?.type === "choose" ? event : trace.events[step];
    const bonus = choice?.type === "choose" ? choice.bonuses?.[arm] : undefined;
    const draw = event?.type === "choose" ? event.samples?.[arm] : undefined;

    const { low, high } = this.#range;
    const y = (/** @type {number} */ value) => (high - value) / (high - low);
    /** @type {(style: string, from: number, to: number) => SVGElement} */
    const bar = (style, from, to) =>
      svg("rect", {
        class: style,
        x: 0.1,
        width: 0.8,
        y: y(Math.max(from, to)),
        height: Math.abs(y(from) - y(to)),
      });
    /** @type {(style: string, value: number) => SVGElement} */
    const level = (style, value) => svg("path", { class: style, d: `M0 ${y(value)}h1` });
    const picture = svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      bar("mean", 0, mean),
    );
    if (bonus !== undefined) picture.append(bar("bonus", mean, mean + bonus));
    picture.append(
      level("zero", 0),
      level("truth", truth),
      ...(draw === undefined ? [] : [level("draw", draw)]),
    );

    const top =
      draw !== undefined ? `draw ${show(draw, 2)}` : bonus !== undefined ? show(mean + bonus, 2) : "";
    const element = this.#arms[arm];
    while (element.children.length > 1) element.firstElementChild?.remove(); // the button stays, with its focus
    element.classList.toggle("active", event?.node === arm);
    element.prepend(
      html("p", { class: "top-line" }, top),
      picture,
      html("p", {}, "mean ", html("b", {}, count ? show(mean, 2) : "?")),
      html("p", {}, bonus === undefined ? "\u00a0" : `+ ${show(bonus, 2)}`),
      html("meter", {
        value: count,
        max: Math.max(1, this.#pullsSoFar()),
        "aria-label": `Pulls of arm ${arm + 1}`,
      }),
      html("p", {}, "n = ", html("b", {}, rounded(count))),
    );
  }

  #drawCharts() {
    const result = this.#result;
    if (!result) return;
    const { checkpoints, curves, bound } = result;
    const titles = [...document.querySelectorAll("#compare input")];
    /** @type {import("../views/line-chart.js").Series[]} */
    const lines = curves.map(({ policy, mean, low, high }) => {
      const name = titles
        .find((box) => box.getAttribute("value") === policy)
        ?.parentElement?.textContent?.trim();
      return { name: name ?? policy, style: policy, ys: mean, low, high };
    });
    const perPull = (/** @type {number[] | undefined} */ ys) => ys?.map((y, index) => y / checkpoints[index]);
    const averages = lines.map((line) => ({
      ...line,
      ys: perPull(line.ys) ?? [],
      low: perPull(line.low),
      high: perPull(line.high),
    }));
    byId("bound-label").hidden = !bound;
    if (bound && byId("show-bound", HTMLInputElement).checked)
      lines.push({ name: "UCB1 bound", style: "bound", ys: bound });
    const axis = { name: "pulls", xs: checkpoints, isLog: byId("log-axis", HTMLInputElement).checked };
    this.#charts = [
      lineChart(
        curves.some(({ low, high }) => String(low) !== String(high))
          ? "Regret: mean, and the middle 80% of runs"
          : "Regret",
        axis,
        lines,
      ),
      lineChart("Regret per pull: does it keep falling?", axis, averages),
    ];
    byId("charts").replaceChildren(...this.#charts.map(({ element }) => element));
  }
}

/**
 * What the bars must span at this step. An early bonus, or one jackpot, would dwarf all that comes later.
 * @param {Timeline} timeline
 */
function rangeAt(timeline) {
  const { event, step, atEnd, trace } = timeline;
  const choice = event?.type === "choose" ? event : trace.events[step];
  const means = atEnd ? [] : trace.nodes.map(({ id }) => timeline.latest("pull", id)?.mean ?? 0);
  const all = [
    0,
    1,
    choice?.type === "choose" ? choice.score : 0,
    ...means,
    ...trace.nodes.map(({ value }) => toNumber(value ?? 0)),
  ];
  return { low: Math.min(...all), high: 2 ** (Math.ceil(2 * Math.log2(Math.max(...all))) / 2) };
}
