/** How MCTS looks at each step. */

import { html } from "../dom.js";
import { worked } from "../equations.js";
import { brief, grouped, show } from "../format.js";
import { countUpTo } from "../sorted.js";
import { changing, table } from "../views/facts.js";
import { RootChart } from "../views/root-chart.js";
import { ucbTable } from "../views/ucb-table.js";
import { totalTexts, ucbDecimals } from "./mcts-numbers.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { TreeModel } from "../tree/model.js" */

const MOST_SCORE_CHIPS = 40;
const MOST_MOVES = 8;

/** @implements {Story} */
export class MctsStory {
  markName = "Next iteration";
  /** @type {number[]} the first step of each iteration */
  marks = [];
  phases = ["Select", "Expand", "Simulate", "Back up"];
  /** @type {number[]} the step of each iteration's playout */
  #playouts = [];
  /** @type {number[]} */
  #expansions = [];
  /** @type {Set<number>} nodes whose statistics are also another's */
  #shared = new Set();
  /** The iterations before this part of the search. */
  #before;
  #addedAt = new Map([[0, 0]]);
  /** @type {Map<number | null, Map<number, string>>} at this step, the totals of each parent's children */
  #totals = new Map();

  /**
   * @param {Timeline} timeline
   * @param {TreeModel} model
   */
  constructor(timeline, model) {
    this.timeline = timeline;
    this.model = model;
    const { events, board, result } = model.trace;
    this.#before = model.trace.part?.iteration ?? 0;
    this.grows = board !== undefined;
    this.bestLine = model.follow(result.path);
    const given = model.nodes.filter(({ visits }) => visits !== undefined);
    for (const { id } of given) this.#addedAt.set(id, 0);
    // With raw rewards, a total may be far larger than its visits.
    const most =
      result.scale?.raw || result.root_for ? this.#longestCount() : String(result.iterations).length;
    const digits = "8".repeat(most);
    const hasHalvesOnly = events.every((event) => event.type !== "rollout" || event.reward % 0.5 === 0);
    const total = `${digits}.${hasHalvesOnly ? "8" : "88"}`;
    this.widestNotes = { leaf: [total, `/${digits}`], inner: [`${total} / ${digits}`] };
    events.forEach((event, index) => {
      const before = events[index - 1];
      if (!before || (before.type === "backup" && before.node === 0)) this.marks.push(index + 1);
      if (event.type === "rollout") this.#playouts.push(index + 1);
      if (event.type !== "expand") return;
      this.#expansions.push(index + 1);
      for (const child of event.children) this.#addedAt.set(child, index + 1);
    });
    for (const { id, same_as } of model.nodes) if (same_as !== undefined) this.#shared.add(id).add(same_as);
    this.chart = new RootChart(timeline, model, this.marks);
  }

  #longestCount() {
    const counts = [...this.model.nodes, ...this.model.trace.events].flatMap((each) =>
      "total" in each ? [each.total, each.visits] : [],
    );
    return counts.reduce(
      (/** @type {number} */ most, count) => Math.max(most, String(Math.trunc(count ?? 0)).length),
      1,
    );
  }

  /**
   * A node's statistics at this step. Before its first backup, they are those that the question gives.
   * @param {number} node
   * @returns {{total: number, visits: number} | undefined}
   */
  #stats(node) {
    const { total = 0, visits } = this.model.nodes[node];
    return this.timeline.latest("backup", node) ?? (visits ? { total, visits } : undefined);
  }

  /**
   * Whose rewards a node's total sums.
   * @param {number} node
   */
  #ownerOf(node) {
    const { root_for, counts_for } = this.model.trace.result;
    return (node === 0 ? root_for : undefined) ?? counts_for ?? this.model.chooserOf(node);
  }

  /** @param {number} node */
  #exists(node) {
    const isHidden = this.grows || (this.model.trace.result.root_for && !this.model.nodes[node].terminal);
    return !isHidden || this.#isAdded(node);
  }

  /** @returns {Scene} */
  scene() {
    const { event, step, atEnd } = this.timeline;
    const { result } = this.model.trace;
    this.#totals.clear();
    const playout = this.#playout();
    const chosen = event && "chosen" in event ? event.chosen : undefined;
    const tip = chosen ?? playout?.node ?? (atEnd ? this.bestLine[this.bestLine.length - 1] : 0);
    const path = new Set(step ? this.model.lineTo(tip) : []);
    const recordOf = (/** @type {number} */ node) => this.model.nodes[node].same_as ?? node;
    const played = new Set(playout?.path);
    return {
      focus: chosen ?? event?.node ?? 0,
      trail: playout?.path?.at(-1) ?? tip,
      showsResult: atEnd,
      growth: this.grows || result.root_for ? countUpTo(this.#expansions, step) : 0,
      exists: (node) => node !== undefined && this.#exists(node),
      bestOf: (node) => this.#mostVisited(node),
      sumUp: (nodes) => this.#sumUp(nodes),
      inBrief: (node) => (this.#look(node).notes ?? []).map((text) => ({ text, tone: this.#ownerOf(node) })),
      look: (node) => {
        const look = this.#look(node);
        if (path.has(node)) look.edge = atEnd && result.needs_playout === undefined ? "best" : "current";
        if (played.has(node)) look.edge = "playout";
        if (node === event?.node || (atEnd && node === result.needs_playout)) look.ring = "active";
        else if (event?.type === "backup" && recordOf(node) === recordOf(event.node)) look.ring = "source";
        else if (look.edge === "best") look.ring = "best";
        return look;
      },
      chips: event?.type === "ucb" ? scoreChips(event) : [],
      journey: this.#journey(),
      tally: `${result.shown === undefined ? "" : `Search ${result.shown + 1} · `}Reward / visits, for ${result.counts_for ? this.model.playerName("max") : "the player who chose it"}${this.#shared.size ? " · * shared" : ""}`,
      figure:
        event?.type === "ucb"
          ? [ucbTable(event, this.model)]
          : atEnd
            ? [...searchesTable(result), ...playoutButtons(this.model.trace)]
            : this.#verdict(playout),
      panels: () => this.chart.at(this.#before + this.#iteration()),
      playout: playout?.changes && { node: playout.node, changes: playout.changes },
    };
  }

  /** @param {number} node */
  #visits(node) {
    return this.#stats(node)?.visits ?? 0;
  }

  /** @param {number} node */
  #mostVisited(node) {
    const visited = this.model.children[node].filter((child) => this.#isAdded(child) && this.#visits(child));
    return visited.sort((a, b) => this.#visits(b) - this.#visits(a))[0];
  }

  /** @param {number[]} nodes */
  #sumUp(nodes) {
    const visits = nodes.reduce((sum, node) => sum + this.#visits(node), 0);
    return visits ? `${grouped(visits)} ${visits === 1 ? "visit" : "visits"}` : "all new";
  }

  /** @param {number} node */
  known(node) {
    // The result counts every search and every iteration, however few of them the events show.
    const stats = this.model.trace.result.root_moves?.find(
      ({ move }) => move === this.model.nodes[node].move,
    );
    const words = stats?.visits
      ? `${grouped(stats.visits)} × ${show(stats.total / stats.visits, 2)}`
      : "not tried";
    return { words, merit: stats?.visits ?? 0 };
  }

  /** @param {number} node */
  #isAdded(node) {
    return (this.#addedAt.get(node) ?? Infinity) <= this.timeline.step;
  }

  #iteration() {
    return countUpTo(this.marks, this.timeline.step);
  }

  /** This iteration's playout, once it has happened. */
  #playout() {
    const { step, event, trace } = this.timeline;
    const at = this.#playouts[this.#iteration() - 1];
    return event && at <= step ? /** @type {EventOf<"rollout">} */ (trace.events[at - 1]) : undefined;
  }

  /**
   * @param {number} id
   * @returns {Look}
   */
  #look(id) {
    const { terminal, value: written, parent } = this.model.nodes[id];
    const value = terminal && written !== null ? this.model.write(written) : "";
    if (!this.#isAdded(id)) return { state: "unread", value, edge: "unread" };
    const stats = this.#stats(id);
    if (!stats) return { state: "waiting", value, notes: [id ? "new" : "0 / 0"], edge: "idle" };
    const total = this.#totalsBelow(parent).get(id) ?? "";
    const notes =
      terminal && !this.grows
        ? [total, `/${stats.visits}`]
        : [`${total} / ${stats.visits}${this.#shared.has(id) ? "*" : ""}`];
    const share = stats.visits / (this.#stats(0)?.visits ?? 1);
    const weight = parent === null ? 0 : Math.round(Math.min(1, share) * 20) / 20;
    return { state: "done", value, notes, tone: this.#ownerOf(id), edge: "walked", weight };
  }

  /** @param {number | null} parent */
  #totalsBelow(parent) {
    const known = this.#totals.get(parent);
    if (known) return known;
    const { step, trace } = this.timeline;
    const siblings = new Map();
    for (const node of parent === null ? [0] : this.model.children[parent]) {
      const record = this.#isAdded(node) && this.#stats(node);
      if (record) siblings.set(node, record);
    }
    // A reader may work out this step's selection, or the next step's.
    const selections = trace.events
      .slice(Math.max(0, step - 1), step + 1)
      .filter((each) => each.type === "ucb");
    const totals = totalTexts(
      siblings,
      selections.find(({ node }) => node === parent),
    );
    this.#totals.set(parent, totals);
    return totals;
  }

  /** @returns {Journey | undefined} */
  #journey() {
    const { event, step, trace } = this.timeline;
    const before = trace.events[step - 2];
    if (event?.type !== "backup" || before.type !== "backup") return undefined;
    return { from: before.node, to: event.node, phrases: [{ text: `+${brief(event.reward)}` }] };
  }

  /** @param {EventOf<"rollout"> | undefined} playout */
  #verdict(playout) {
    if (!playout?.changes) return [];
    return [
      html(
        "p",
        { class: "playout" },
        `Playout: ${playout.moves.join(", ") || "no moves"} → `,
        html("b", {}, this.#outcome(playout)),
      ),
    ];
  }

  /** @param {EventOf<"rollout">} playout */
  #outcome({ reward, value, stopped }) {
    const { players, evaluation } = this.model.trace;
    if (stopped) return `estimated at ${brief(value)}`;
    // Only a built-in game says that its best score is a win.
    const ending = Reflect.get({ 0: `${players.min} wins`, 0.5: "a draw", 1: `${players.max} wins` }, reward);
    return (evaluation && ending) || `worth ${brief(value)}`;
  }

  counter() {
    return `Iteration ${grouped(this.#before + this.#iteration())} of ${grouped(this.chart.iterations)}`;
  }

  /** @param {number} position */
  hasMarksAfter(position) {
    return position < this.timeline.length - 1;
  }

  /** To the end of this iteration, or of the next if this one is over. */
  stepOver() {
    const { timeline, marks } = this;
    return timeline.positionOf((marks[countUpTo(marks, timeline.step + 1)] ?? timeline.last) - 1 || 1);
  }

  /** @param {number} node */
  visitOf(node) {
    // A node from before this part was added at a step that is not known here.
    const isEarlier = this.#before > 0 && this.#addedAt.get(node) === 0;
    return isEarlier ? undefined : (this.timeline.stepsOf("rollout", node)[0] ?? this.#addedAt.get(node));
  }

  /** @param {number} node */
  facts(node) {
    const stats = this.#stats(node);
    /** @type {[string, string][]} */
    const facts = [["Visits", this.#isAdded(node) ? grouped(stats?.visits ?? 0) : "Not in the tree yet"]];
    if (this.model.nodes[node].same_as !== undefined)
      facts.push(["Shared", "with the same position elsewhere"]);
    if (!stats) return facts;
    const player = this.model.playerName(this.#ownerOf(node));
    const [total, mean] = worked(`({}) / ${stats.visits}`, [stats.total], stats.total / stats.visits, 2);
    facts.push([`Reward for ${player}`, total], ["Mean", mean]);
    return facts;
  }
}

/**
 * @param {EventOf<"ucb">} event
 * @returns {Chip[]}
 */
function scoreChips(event) {
  const { children, scores, chosen } = event;
  const { decimals } = ucbDecimals(event);
  const first = Math.max(0, children.indexOf(chosen) - MOST_SCORE_CHIPS / 2);
  return children.slice(first, first + MOST_SCORE_CHIPS).map((node, index) => ({
    node,
    phrases: [{ text: show(scores[first + index], decimals) }],
    style: node === chosen ? "chosen" : "score",
    side: "above",
  }));
}

/**
 * The usual answers, where a search waits for a playout that the question does not give.
 * @param {Trace} trace
 */
function playoutButtons({ result, events, players }) {
  if (result.needs_playout === undefined || result.scale?.raw) return [];
  const given = events.flatMap((event) => (event.type === "rollout" && event.dictated ? event.reward : []));
  const endings = { [`${players.max} wins: 1`]: 1, "A draw: ½": 0.5, [`${players.min} wins: 0`]: 0 };
  const buttons = Object.entries(endings).map(([text, reward]) =>
    changing(text, { playouts: [...given, reward] }),
  );
  return [html("p", { class: "endings" }, ...buttons)];
}

/** @param {Result} result */
function searchesTable({ root_moves = [] }) {
  const count = root_moves[0]?.visits_by_search.length ?? 0;
  if (count < 2) return [];
  const top = new Set([...root_moves].sort((a, b) => b.visits - a.visits).slice(0, MOST_MOVES));
  const moves = root_moves.filter((move) => top.has(move));
  const rows = Array.from({ length: count }, (_, shown) => [
    changing(`Search ${shown + 1}`, { shown }),
    ...moves.map((move) => grouped(move.visits_by_search[shown])),
  ]);
  const merged = ["Merged", ...moves.map((move) => grouped(move.visits))];
  return [
    table("Visits to the root’s moves", ["Move", ...moves.map(({ move }) => move)], [merged, ...rows], 0),
  ];
}
