/** Plays a bandit trace: a bar for each arm, and the regret of each policy. */

import { byId } from "../dom.js";
import { grouped, rounded, toNumber } from "../format.js";
import { Playback } from "../playback.js";
import { Timeline } from "../timeline.js";
import { narrate } from "../views/narration.js";
import { Arm } from "./arm.js";
import { regretCharts } from "./regret.js";

/** @import { ArmView } from "./arm.js" */

/** Fires "pull", with the arm as its detail, when the user pulls one. */
export class BanditStage extends Playback {
  /** @type {{arm: number, reward: number}[] | undefined} the user's own pulls, while they are playing */
  #own;
  /** @type {ReturnType<typeof regretCharts>} */
  #charts = [];
  /** @type {Arm[]} */
  #arms = [];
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
    return (where) => {
      this.timeline = new Timeline(trace);
      this.#pacing.marks = this.timeline.stepsWhere(({ type }) => type === "choose");
      this.#arms = trace.nodes.map(
        ({ id }) => new Arm(id + 1, () => this.dispatchEvent(new CustomEvent("pull", { detail: id }))),
      );
      byId("bars").replaceChildren(...this.#arms.map(({ element }) => element));
      this.#drawCharts();
      this.player.load(this.timeline, this.#pacing);
      this.goTo(Array.isArray(where) ? 0 : where);
    };
  }

  /**
   * While the user plays, the first step shows their pulls, and only the last shows the true means.
   * @param {{arm: number, reward: number}[] | undefined} pulls
   */
  showOwn(pulls) {
    this.#own = pulls;
    this.goTo(this.timeline?.step ?? 0);
  }

  /** @param {number} step */
  goTo(step) {
    const { timeline } = this;
    if (!timeline) return;
    timeline.seek(step);
    const { event, atEnd, trace } = timeline;
    const own = timeline.step === 0 ? this.#own : undefined;
    const views = trace.nodes.map(({ id }) => (own ? ownView(own, id) : this.#viewOf(timeline, id)));
    const range = rangeOf(views);
    this.#arms.forEach((arm, id) => {
      arm.show(views[id], range, own?.length ?? this.#pullsSoFar());
      arm.element.classList.toggle("active", id === (own?.at(-1)?.arm ?? event?.node));
    });
    for (const chart of this.#charts) chart.mark(this.#pullsSoFar());

    const pulled = trace.events[timeline.step - 1 - (timeline.step % 2)];
    const regret =
      pulled?.type === "pull"
        ? `${rounded(pulled.regret)} expected, ${rounded(pulled.realised)} realised`
        : "0";
    const tally = atEnd ? "The true means, and the average pulls" : own ? "Your pulls" : `Regret: ${regret}`;
    const key = [
      "Solid: mean so far.",
      views[0].bonus !== undefined && "Pale: bonus.",
      !this.#own && "Dashed: true mean.",
    ];
    byId("key").textContent = atEnd ? "Solid: true mean." : key.filter(Boolean).join(" ");
    narrate(timeline, this.#pacing, { tally });
    this.player.update();
    this.listeners.stepped(timeline.step);
  }

  /**
   * @param {Timeline} timeline
   * @param {number} arm
   * @returns {ArmView}
   */
  #viewOf(timeline, arm) {
    const { event, step, atEnd, trace } = timeline;
    const truth = toNumber(trace.nodes[arm].value ?? 0);
    if (atEnd) return { mean: truth, count: this.#result?.counts[arm] ?? 0 };
    const { mean = 0, count = 0 } = timeline.latest("pull", arm) ?? {};
    // After a payout, the bonuses in force are those of the coming choice.
    const choice = event?.type === "choose" ? event : trace.events[step];
    return {
      mean,
      count,
      truth: this.#own ? undefined : truth,
      bonus: choice?.type === "choose" ? choice.bonuses?.[arm] : undefined,
      draw: event?.type === "choose" ? event.samples?.[arm] : undefined,
    };
  }

  #drawCharts() {
    this.#charts = this.#result ? regretCharts(this.#result) : [];
    byId("charts").replaceChildren(...this.#charts.map(({ element }) => element));
  }
}

/**
 * @param {{arm: number, reward: number}[]} pulls
 * @param {number} id
 * @returns {ArmView}
 */
function ownView(pulls, id) {
  const rewards = pulls.filter(({ arm }) => arm === id).map(({ reward }) => reward);
  return {
    mean: rewards.reduce((sum, reward) => sum + reward, 0) / (rewards.length || 1),
    count: rewards.length,
  };
}

/**
 * What the bars must span at this step. An early bonus, or one jackpot, would dwarf all that comes later.
 * @param {ArmView[]} views
 */
function rangeOf(views) {
  const all = [0, 1, ...views.flatMap(({ mean, bonus = 0, truth = 0 }) => [mean, mean + bonus, truth])];
  return { low: Math.min(...all), high: 2 ** (Math.ceil(2 * Math.log2(Math.max(...all))) / 2) };
}
