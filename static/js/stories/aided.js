/** Minimax and alpha-beta with an evaluation, a transposition table or iterative deepening. */

import { grouped } from "../format.js";
import { countUpTo } from "../sorted.js";
import { depthsTable, evaluationTerms, tableEntries } from "../views/aid-tables.js";
import { DepthFirstStory } from "./depth-first.js";

const ENTRIES_SHOWN = 4;

export class AidedStory extends DepthFirstStory {
  #stores = this.timeline.stepsWhere(({ type }) => type === "store");

  /** @returns {Scene} */
  scene() {
    const { step, event, trace } = this.timeline;
    const scene = { ...super.scene(), panels: () => this.#panels() };
    if (this.#stores.length) scene.tally += ` · Hits: ${grouped(this.totals.hits[step])}`;
    if (event?.type === "evaluate" && event.features && trace.evaluation)
      scene.figure = [evaluationTerms(trace.evaluation, event.features, event.value, trace.squashed)];
    return scene;
  }

  #panels() {
    const { step, event, trace } = this.timeline;
    const { deepening, forced, depth } = trace.result;
    const panels = deepening ? [depthsTable(deepening, forced !== undefined || depth === undefined)] : [];
    if (!this.#stores.length) return panels;
    const count = countUpTo(this.#stores, step);
    // Before its stretch, a part has only some of the stores.
    const earlier = countUpTo(this.#stores, this.timeline.stepAt((trace.part?.first ?? 0) - 1));
    const recent = this.#stores
      .slice(Math.max(earlier, count - (trace.board && !deepening ? 2 : 1) * ENTRIES_SHOWN), count)
      .map((at) => trace.events[at - 1]);
    const used =
      event?.type === "hit" && event.source !== undefined
        ? this.timeline.latest("store", event.source)
        : event;
    const stores = /** @type {EventOf<"store">[]} */ (recent);
    const entries = stores.filter(({ node }) => !stores.some(({ replaces }) => replaces === node));
    if (used?.type === "store" && !entries.includes(used)) entries[0] = used;
    return [tableEntries(entries, used, this.model), ...panels];
  }
}
