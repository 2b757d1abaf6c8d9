/** How minimax and alpha-beta look at each step. */

import { bounded, grouped, inFull, proved, toNumber } from "../format.js";
import { savings } from "../views/facts.js";
import { numberLine } from "../views/number-line.js";
import { Totals } from "./totals.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { TreeModel } from "../tree/model.js" */

/** @implements {Story} */
export class DepthFirstStory {
  markName = "Next cut";
  /** @type {string[]} */
  phases = [];
  widestNotes = { leaf: [], inner: [] };
  grows = false;
  /** @type {Map<number, number>} the step at which each skipped child is cut */
  #cutAt = new Map();

  /**
   * @param {Timeline} timeline
   * @param {TreeModel} model
   */
  constructor(timeline, model) {
    this.timeline = timeline;
    this.model = model;
    this.bestLine = model.follow(model.trace.result.path);
    this.totals = new Totals(timeline);
    this.marks = timeline.stepsWhere(({ type }) => type === "prune" || type === "hit");
    for (const step of this.marks) {
      const event = model.trace.events[step - 1];
      for (const node of event.type === "prune" ? event.skipped : []) this.#cutAt.set(node, step);
    }
    if (this.totals.hits[timeline.last])
      this.markName = this.totals.cuts[timeline.last] ? "Next cut or hit" : "Next hit";
    // A folded node that holds cuts and passed its window has cut, or come to its last move in doing so.
    const folds = timeline.stepsWhere(
      (each) =>
        each.type === "backup" &&
        !!each.cuts &&
        each.kind === (this.#maximises(each.node) ? "lower" : "upper"),
    );
    this.ticks = [...this.marks, ...folds];
  }

  /** @param {number} position */
  hasMarksAfter(position) {
    const made = (/** @type {number} */ step) => this.totals.cuts[step] + this.totals.hits[step];
    return made(this.timeline.last) > made(this.timeline.stepAt(position));
  }

  /** @returns {Scene} */
  scene() {
    const { event, atEnd } = this.timeline;
    const focus = event?.node ?? 0;
    const path = event ? this.model.lineTo(focus) : [];
    const best = new Set(atEnd ? this.bestLine : []);
    /** @type {Map<number, Look["ring"]>} */
    const rings = new Map([...best].map((node) => [node, "best"]));
    const chips = [...path].reverse().flatMap((node) => this.#windowChip(node) ?? []);
    if (event?.type === "prune" && event.ancestor !== undefined && event.leaf !== undefined) {
      const [tone, bound] =
        this.#maximises(event.ancestor) && !this.model.trace.form ? ["max", "α"] : ["min", "β"];
      const ring = tone === "max" ? "from-max" : "from-min";
      rings.set(event.ancestor, ring).set(event.leaf, ring);
      chips.push({
        node: event.leaf,
        phrases: [{ text: `source of ${bound}`, tone }],
        style: "plain",
        side: "below",
      });
    }
    const source = event?.type === "hit" ? event.source : undefined;
    if (source !== undefined) {
      rings.set(source, "source");
      chips.push({
        node: source,
        phrases: [{ text: "same position", tone: "chance" }],
        style: "plain",
        side: "below",
      });
    }
    if (event) rings.set(focus, "active");
    const onPath = new Set(path);
    // A game's row may be wider than the stage, so stay with the child that the step is about.
    const latestChild = this.model.trace.board ? this.timeline.latest("update", focus)?.child : undefined;
    return {
      focus,
      trail: atEnd ? this.bestLine[this.bestLine.length - 1] : (latestChild ?? focus),
      also: event?.type === "prune" ? event.leaf : source,
      showsResult: atEnd,
      growth: 0,
      exists: (node) => node !== undefined,
      bestOf: (node) => this.#bestOf(node),
      sumUp: (nodes) => this.#sumUp(nodes),
      inBrief: (node) => (atEnd ? [] : (this.#windowChip(node)?.phrases.slice(0, 2) ?? [])),
      look: (node) => {
        const look = this.#look(node);
        if (onPath.has(node)) look.edge = "current";
        if (best.has(node)) look.edge = "best";
        return { ...look, ring: rings.get(node) };
      },
      chips,
      journey: event && this.#journey(event),
      tally: this.totals.tally(),
      figure: this.#figure(focus),
    };
  }

  /** @param {number} node */
  #bestOf(node) {
    const { step, trace } = this.timeline;
    const steps = this.timeline.stepsOf("update", node).filter((at) => at <= step);
    const updates = /** @type {EventOf<"update">[]} */ (steps.map((at) => trace.events[at - 1]));
    const first = updates.find(({ value }) => value === updates.at(-1)?.value);
    return this.model.nodes[node].type === "chance" ? undefined : first?.child;
  }

  /** @param {number[]} nodes none of which is its parent's best */
  #sumUp(nodes) {
    const states = new Set(nodes.map((node) => this.#look(node).state));
    const hasChoice = this.#bestOf(this.model.nodes[nodes[0]].parent ?? 0) !== undefined;
    const words = { waiting: "to come", unread: "cut", open: "", done: hasChoice ? "none better" : "" };
    return states.size === 1 ? words[[...states][0]] : "";
  }

  /** @param {number} node */
  known(node) {
    const returned = this.timeline.latest("backup", node);
    const { value } = this.timeline.latest("evaluate", node) ?? returned ?? {};
    if (value === undefined) return { words: this.#whyUnread(node) ? "cut" : "no result", merit: -Infinity };
    const label = this.#look(node).value;
    // In negamax the same number may be either player's.
    const isPlain = !this.model.trace.form && label === this.model.write(value);
    const win = isPlain && this.model.trace.wins?.find(([score]) => score === value);
    const sign = this.model.trace.form || this.model.nodes[0].type === "min" ? -1 : 1;
    return { words: win ? `${label}: ${win[1]}` : label, merit: sign * toNumber(value) };
  }

  /**
   * A cut near the root saves the most.
   * @param {number} step
   */
  heightOf(step) {
    return 1 / Math.max(1, this.model.depths[this.model.trace.events[step - 1].node]);
  }

  /**
   * @param {number} id
   * @returns {Look}
   */
  #look(id, write = this.model.write) {
    const node = this.model.nodes[id];
    // A pasted leaf is there to be seen; a game has to be scored.
    const written =
      node.terminal && node.value !== null && !this.model.trace.board ? this.written(node, write) : "";
    if (this.timeline.latest("visit", id)) {
      const scored = this.timeline.latest("evaluate", id);
      const returned = this.timeline.latest("backup", id);
      const bounds = returned ?? this.timeline.latest("update", id);
      const hit = this.timeline.latest("hit", id);
      const value = scored
        ? this.written(scored, write)
        : bounds
          ? this.labelOf(bounds, write)
          : hit
            ? bounded(write(hit.value), hit.kind)
            : written;
      return { state: scored || returned ? "done" : "open", value, edge: "walked" };
    }
    const why = this.#whyUnread(id);
    if (!why) return { state: "waiting", value: written, edge: "idle" };
    return { state: "unread", value: written, edge: why.node === id && why.cut ? "severed" : "unread" };
  }

  /**
   * @param {{value?: Value | null, utilities?: Value[]}} leaf or the event that scores it
   * @param {(value: Value) => string} write
   */
  written({ value }, write) {
    return write(value ?? 0);
  }

  /**
   * What is proved of a node. A chance node has an interval if the leaves are bounded.
   * @param {EventOf<"update"> | EventOf<"backup">} event
   * @param {(value: Value) => string} write
   */
  labelOf(event, write) {
    const { node, low, high } = event;
    const isInterval =
      this.model.nodes[node].type === "chance" && low !== high && low !== "-inf" && high !== "inf";
    // Under a board there is room only for the end that it was cut by.
    const hasRoom = !this.model.boards || event.type === "update";
    return isInterval && hasRoom ? `${write(low)}…${write(high)}` : proved(event, write);
  }

  /**
   * Whether a node takes the highest of its own numbers, as every node does in negamax.
   * @param {number} node
   */
  #maximises(node) {
    return this.model.trace.form === "negamax" || this.model.nodes[node].type === "max";
  }

  /**
   * The cut, hit or depth limit, at or above a node not yet visited, that means it never will be.
   * @param {number} id
   */
  #whyUnread(id) {
    for (let node = /** @type {number | null} */ (id); node !== null; node = this.model.nodes[node].parent) {
      if ((this.#cutAt.get(node) ?? Infinity) <= this.timeline.step)
        return { node, cut: true, why: "Cut: never read" };
      if (this.timeline.latest("evaluate", node)) return { node, cut: false, why: "Past the depth limit" };
      if (this.timeline.latest("hit", node)) return { node, cut: false, why: "Settled by the table" };
      if (this.timeline.latest("visit", node)) break;
    }
    return undefined;
  }

  /**
   * The node's α and β as they stand.
   * @param {number} node
   */
  #window(node) {
    const updated = this.timeline.latest("update", node);
    const { alpha, beta } =
      (updated?.alpha === undefined ? this.timeline.latest("visit", node) : updated) ?? {};
    return alpha === undefined || beta === undefined ? undefined : { alpha, beta };
  }

  /**
   * α and β, and v too where the node's label does not show it.
   * @param {number} node
   * @returns {Chip | undefined}
   */
  #windowChip(node) {
    const { children, nodes, write } = this.model;
    if ((children[node].length === 0 && !nodes[node].folded) || this.timeline.latest("evaluate", node))
      return undefined;
    const window = this.#window(node);
    /** @type {Phrase[]} */
    const phrases = window ? windowPhrases(window, this.model) : [];
    const returned = this.timeline.latest("backup", node);
    const bounds = returned ?? this.timeline.latest("update", node);
    if (bounds && this.labelOf(bounds, write).replace(/[≥≤]/, "") !== write(bounds.value)) {
      phrases.push({ text: `${returned ? "returns" : "v ="} ${write(bounds.value)}` });
    }
    return phrases.length ? { node, phrases } : undefined;
  }

  /**
   * @param {TraceEvent} event
   * @returns {Journey | undefined}
   */
  #journey(event) {
    const { parent } = this.model.nodes[event.node];
    const window = this.#window(event.node);
    if (event.type === "visit" && parent !== null && window) {
      return { from: parent, to: event.node, phrases: windowPhrases(window, this.model) };
    }
    if (event.type !== "update") return undefined;
    return {
      from: event.child,
      to: event.node,
      phrases: [{ text: bounded(this.model.write(event.returned), event.kind) }],
    };
  }

  /** @param {number} node */
  #figure(node) {
    const { event, trace } = this.timeline;
    if (this.timeline.atEnd) return savings(trace);
    const window = this.#window(node);
    if (!event || !window || (!trace.board && (event.type === "hit" || event.type === "store"))) return [];
    // Where the test comes first, it is v that closes the window, and α or β never moves.
    const latest = this.timeline.latest("update", node);
    const { type } = this.model.nodes[node];
    const [low, high] = [window.alpha, window.beta].map(toNumber);
    const isCut = event.type === "prune";
    // A chance node's interval closes it, from whichever side it has passed.
    const v = type !== "chance" ? latest?.value : isCut ? event.value : undefined;
    const rises = type === "chance" ? toNumber(v ?? 0) >= high : this.#maximises(node);
    const closing = v !== undefined && (rises ? toNumber(v) > low : toNumber(v) < high) ? v : undefined;
    const isMirrored = trace.form === "negamax" && type === "min";
    const players = isMirrored ? { max: trace.players.min, min: trace.players.max } : trace.players;
    return [
      numberLine(
        window,
        { players, write: this.model.write },
        isCut,
        rises ? "max" : "min",
        closing,
        type === "chance",
      ),
    ];
  }

  counter() {
    return `Step ${grouped(this.timeline.position)} of ${grouped(this.timeline.length)}`;
  }

  /** To where the current node returns; or, from a node that has just returned, the next step. */
  stepOver() {
    const { event, step, position } = this.timeline;
    const entered = event?.type === "visit" ? event : this.model.trace.events[step];
    if (entered?.type !== "visit") return position + 1;
    const [end] = [
      ...this.timeline.stepsOf("backup", entered.node),
      ...this.timeline.stepsOf("evaluate", entered.node),
    ];
    return step && end ? this.timeline.positionOf(end) : position + 1; // a user's own search may never return
  }

  /** @param {number} node */
  visitOf(node) {
    const cuts = this.model.lineTo(node).flatMap((id) => this.#cutAt.get(id) ?? []);
    return this.timeline.stepsOf("visit", node)[0] ?? cuts[0];
  }

  /** @param {number} node */
  facts(node) {
    const { state, value } = this.#look(node, inFull);
    const unread = this.#whyUnread(node)?.why ?? "";
    const status = { waiting: "Not reached yet", open: "Being searched", done: "Finished", unread }[state];
    const [entered, returned] = [this.timeline.latest("visit", node), this.timeline.latest("backup", node)];
    /** @type {[string, string][]} */
    const facts = [["Status", status]];
    if (value)
      facts.push([
        "Value",
        node === 0 && state === "done" && this.model.boards ? this.known(0).words : value,
      ]);
    if (entered?.alpha !== undefined && entered.beta !== undefined) {
      facts.push(["Entered with", `α = ${inFull(entered.alpha)}, β = ${inFull(entered.beta)}`]);
    }
    if (returned && !returned.utilities) facts.push(["Returned", inFull(returned.value)]);
    if (returned?.nodes_below) facts.push(["Nodes below", grouped(returned.nodes_below)]);
    return facts;
  }
}

/**
 * @param {{alpha: Value, beta: Value}} window
 * @param {TreeModel} model
 */
function windowPhrases({ alpha, beta }, { write }) {
  return [
    { text: `α = ${write(alpha)}`, tone: "max" },
    { text: `β = ${write(beta)}`, tone: "min" },
  ];
}
