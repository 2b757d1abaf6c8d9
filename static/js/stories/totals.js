/** The running totals of minimax and alpha-beta, by step. A folded node adds what was searched below it. */

import { grouped } from "../format.js";

export class Totals {
  #isFolded;

  /** @param {import("../timeline.js").Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    const { events, nodes, part } = timeline.trace;
    /** @param {(event: TraceEvent) => number | undefined | false} amount */
    const running = (amount) => {
      const totals = new Uint32Array(timeline.last + 1);
      for (let step = 1; step <= timeline.last; step++)
        totals[step] = totals[step - 1] + ((step < timeline.last && amount(events[step - 1])) || 0);
      return totals;
    };
    this.read = running((event) => (event.type === "backup" ? event.leaves : event.type === "evaluate" && 1));
    this.saved = running((event) => (event.type === "prune" || event.type === "hit") && event.leaves);
    this.cuts = running((event) => (event.type === "backup" ? event.cuts : event.type === "prune" && 1));
    this.hits = running((event) => (event.type === "backup" ? event.hits : event.type === "hit" && 1));
    // Only in a part does a folded node count its cuts.
    this.#isFolded = !part && nodes.some(({ folded }) => folded);
  }

  /** At the current step, in words. */
  tally() {
    const { step, last, atEnd, trace } = this.timeline;
    const total = trace.result.leaves_total;
    const parts = [`Leaves: ${grouped(this.read[step])} read`];
    if (total !== undefined) {
      const saved = atEnd ? total - this.read[step] : this.saved[step];
      parts.push(`${grouped(saved)} ${this.hits[last] ? "saved" : "cut"}`);
      if (!atEnd) parts.push(`${grouped(total - this.read[step] - saved)} to go`);
    } else if (this.cuts[last])
      parts.push(`Cuts${this.#isFolded ? " shown" : ""}: ${grouped(this.cuts[step])}`);
    return parts.join(" · ");
  }
}
