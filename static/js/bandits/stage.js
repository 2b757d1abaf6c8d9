/** Plays a bandit trace: a bar for each arm, and the regret of each policy. */

import { apart } from "../apart.js";
import { html } from "../dom.js";
import { grouped, toNumber } from "../format.js";
import { Timeline } from "../timeline.js";
import { HalvedStage } from "../views/halves.js";
import { Arm, armTexts } from "./arm.js";
import { regretCharts } from "./regret.js";

/** @import { ArmView } from "./arm.js" */

const MOST_ROOMY_ARMS = 5;
const YOUR_TURN = {
  phase: "Your turn",
  parts: ["The policy’s run is hidden while you play, as it would give the arms away. Stop to see it."],
};

/** Fires "pull", with the arm as its detail, when the user pulls one. */
export class BanditStage extends HalvedStage {
  /** @type {HelpText} */
  help = { keys: [["N, O", "The next pull; ten pulls on"]] };
  #key = html("p", { class: "key" });
  #bars = html("div", { class: "bars", role: "group", "aria-label": "Arms" });
  #logAxes = html("input", { type: "checkbox", checked: "" });
  #showBound = html("input", { type: "checkbox" });
  #boundLabel = html("label", {}, this.#showBound, " UCB1’s bound");
  /** @type {{arm: number, reward: number}[] | undefined} the user's own pulls */
  #own;
  #isHidden = false;
  #remark = html("p", { class: "remark" });
  /** @type {ReturnType<typeof regretCharts>} */
  #charts = [];
  /** @type {Arm[]} */
  #arms = [];
  /** @type {Pacing} Each pull is two steps: the choice, and the payout. */
  #pacing = {
    marks: [],
    markName: "Next pull",
    overName: "Ten pulls",
    phases: ["Choose", "Pull"],
    counter: () => `Pull ${grouped(this.#pullsSoFar())} of ${grouped(this.#result?.checkpoints.at(-1) ?? 0)}`,
    stepOver: () => (this.timeline?.step ?? 0) + 20,
  };

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    super(player, "bandit", "Arms and regret");
    const checks = html(
      "div",
      { class: "checks" },
      html("label", {}, this.#logAxes, " Log axes"),
      this.#boundLabel,
    );
    checks.addEventListener("change", () => {
      this.#drawCharts();
      this.goTo(this.timeline?.step ?? 0);
    });
    this.mainSide.append(this.#key, this.#bars);
    this.chartSide.prepend(checks);
    this.chartSide.append(this.#remark);
  }

  get #result() {
    return /** @type {BanditResult | undefined} */ (this.timeline?.trace.result);
  }

  #pullsSoFar() {
    const { timeline } = this;
    return timeline?.atEnd ? (this.#result?.checkpoints.at(-1) ?? 0) : Math.ceil((timeline?.step ?? 0) / 2);
  }

  /** @type {HalvedStage["load"]} */
  load({ trace }, where) {
    this.timeline = new Timeline(trace);
    this.#pacing.marks = this.timeline.stepsWhere(({ type }) => type === "choose");
    this.#arms = trace.nodes.map(
      ({ id }) => new Arm(id + 1, () => this.dispatchEvent(new CustomEvent("pull", { detail: id }))),
    );
    this.#bars.replaceChildren(...this.#arms.map(({ element }) => element));
    this.element.classList.toggle("crowded", this.#arms.length > MOST_ROOMY_ARMS);
    this.#remark.textContent = this.#result?.remark ?? "";
    this.#drawCharts();
    this.player.transport.load(this.timeline, this.#pacing);
    this.goTo(Array.isArray(where) ? 0 : where);
  }

  /**
   * While the arms are hidden, every step shows the user's pulls alone: the policy's would name the best arm.
   * @param {boolean} isHidden
   */
  hideArms(isHidden) {
    this.#isHidden = isHidden;
    this.chartSide.classList.toggle("withheld", isHidden);
    this.goTo(this.timeline?.step ?? 0);
  }

  /**
   * The first step shows the user's pulls, if there are any.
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
    const own = this.#isHidden ? (this.#own ?? []) : timeline.step === 0 ? this.#own : undefined;
    const views = trace.nodes.map(({ id }) =>
      own ? { ...ownView(own, id), truth: this.#truthOf(trace, id) } : this.#viewOf(timeline, id),
    );
    const [range, texts] = [rangeOf(views), armTexts(views)];
    const longest = Math.max(
      ...texts.flatMap(({ top, mean, bonus, count }) => [
        top.length,
        mean.length,
        bonus.length,
        count.length + 3,
      ]),
    );
    this.#bars.style.setProperty("--characters", `${longest}`);
    this.#arms.forEach((arm, id) => {
      arm.show(views[id], texts[id], range, own?.length ?? this.#pullsSoFar());
      arm.element.classList.toggle("active", id === (own ? own.at(-1)?.arm : event?.node));
    });
    for (const chart of this.#charts) chart.mark(this.#pullsSoFar());

    const pulled = trace.events[timeline.step - 1 - (timeline.step % 2)];
    const tally = own ? "Your pulls" : atEnd ? "The true means, and the average pulls" : regretAfter(pulled);
    const key = [
      "Solid: mean so far.",
      views[0].bonus !== undefined && "Pale: bonus.",
      !this.#isHidden && "Dashed: true mean.",
    ];
    this.#key.textContent = atEnd && !own ? "Solid: true mean." : key.filter(Boolean).join(" ");
    this.narrate(timeline, this.#pacing, { tally, words: this.#isHidden ? YOUR_TURN : undefined });
  }

  /**
   * @param {Trace} trace
   * @param {number} arm
   */
  #truthOf({ nodes }, arm) {
    return this.#isHidden ? undefined : toNumber(nodes[arm].value ?? 0);
  }

  /**
   * @param {Timeline} timeline
   * @param {number} arm
   * @returns {ArmView}
   */
  #viewOf(timeline, arm) {
    const { event, step, atEnd, trace } = timeline;
    const truth = this.#truthOf(trace, arm);
    if (atEnd) return { mean: truth ?? 0, count: this.#result?.counts[arm] ?? 0 };
    const { mean = 0, count = 0 } = timeline.latest("pull", arm) ?? {};
    // After a payout, the bonuses in force are those of the coming choice.
    const choice = event?.type === "choose" ? event : trace.events[step];
    return {
      mean,
      count,
      truth,
      bonus: choice?.type === "choose" ? choice.bonuses?.[arm] : undefined,
      draw: event?.type === "choose" ? event.samples?.[arm] : undefined,
    };
  }

  #drawCharts() {
    if (!this.#result) return;
    this.#boundLabel.hidden = !this.#result.bound;
    this.#charts = regretCharts(this.#result, {
      titleOf: (policy) => this.titleOf(policy),
      isLog: this.#logAxes.checked,
      showsBound: this.#showBound.checked,
    });
    this.charts.replaceChildren(...this.#charts.map(({ element }) => element));
  }
}

/** @param {TraceEvent | undefined} pulled */
function regretAfter(pulled) {
  if (pulled?.type !== "pull") return "Regret: 0";
  const print = apart([pulled.regret, pulled.realised], 2);
  return `Regret: ${print(pulled.regret)} expected, ${print(pulled.realised)} realised`;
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
