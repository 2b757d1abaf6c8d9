import { countUpTo } from "./sorted.js";

/**
 * A place in a trace. Step 0 is the start, step n shows event n, and the last step shows the result.
 *
 * Nothing is replayed: a node's state is its latest events, found by binary search. So every
 * seek costs the same, and stepping back cannot disagree with stepping forward.
 *
 * A trace may be one part of a long search. A `position` counts the steps of the whole search,
 * and a `step` only those in this trace. Where the trace is whole, they are the same.
 */
export class Timeline {
  step = 0;
  /** @type {Map<string, number[][]>} for each type of event, the steps at which it happens to each node */
  #steps = new Map();

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.last = trace.events.length + 1;
    this.length = trace.part?.end ?? this.last;
    trace.events.forEach((event, index) => {
      let byNode = this.#steps.get(event.type);
      if (!byNode) {
        byNode = new Array(trace.nodes.length);
        this.#steps.set(event.type, byNode);
      }
      const owner = this.#owner(event.type, event.node);
      if (byNode[owner]) byNode[owner].push(index + 1);
      else byNode[owner] = [index + 1];
    });
  }

  /**
   * Nodes that share their statistics share their backups.
   * @param {string} type
   * @param {number} node
   */
  #owner(type, node) {
    return (type === "backup" ? this.trace.nodes[node].same_as : undefined) ?? node;
  }

  /** @returns {TraceEvent | undefined} */
  get event() {
    return this.trace.events[this.step - 1];
  }

  get atEnd() {
    return this.step === this.last;
  }

  get line() {
    return this.trace.script.lines[this.event?.line ?? (this.atEnd ? "end" : "start")];
  }

  get position() {
    return this.positionOf(this.step);
  }

  /** @param {number} step */
  positionOf(step) {
    return step >= this.last ? this.length : (this.trace.part?.steps[step - 1] ?? step);
  }

  /** @param {number} position */
  seek(position) {
    this.step = this.stepAt(position);
  }

  /**
   * The step at a position, or the last before it that this trace has.
   * @param {number} position
   */
  stepAt(position) {
    const steps = this.trace.part?.steps;
    if (position >= this.length) return this.last;
    return steps ? countUpTo(steps, position) : Math.max(0, position);
  }

  /**
   * The steps whose events pass a test.
   * @param {(event: TraceEvent, before: TraceEvent | undefined) => boolean} passes
   */
  stepsWhere(passes) {
    const { events } = this.trace;
    const steps = [];
    for (let index = 0; index < events.length; index++)
      if (passes(events[index], events[index - 1])) steps.push(index + 1);
    return steps;
  }

  /**
   * Every step, past or to come, at which this happens to the node.
   * @param {keyof EventFields} type
   * @param {number} node
   */
  stepsOf(type, node) {
    return this.#steps.get(type)?.[this.#owner(type, node)] ?? [];
  }

  /**
   * The node's most recent event of this type.
   * @template {keyof EventFields} T
   * @param {T} type
   * @param {number} node
   * @param {number} asOf a step
   */
  latest(type, node, asOf = this.step) {
    const steps = this.stepsOf(type, node);
    const step = steps[countUpTo(steps, asOf) - 1];
    return /** @type {EventOf<T> | undefined} */ (step ? this.trace.events[step - 1] : undefined);
  }
}
