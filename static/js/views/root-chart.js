/** The visits and the mean of each of the root's moves, over the iterations so far. */

import { html, svg } from "../dom.js";
import { grouped } from "../format.js";

const [WIDTH, HEIGHT] = [224, 88];
const PLOT = { left: 26, right: 170, top: 7, bottom: 72 };
const [MOST_POINTS, MOST_LINES, NAMED_LINES] = [60, 12, 3];
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export class RootChart {
  /**
   * @param {import("../timeline.js").Timeline} timeline
   * @param {import("../tree/model.js").TreeModel} model
   * @param {number[]} starts the first step of each iteration
   */
  constructor(timeline, model, starts) {
    this.timeline = timeline;
    this.model = model;
    const { part, result } = model.trace;
    this.iterations = part ? (result.iterations ?? 0) : starts.length;
    const stride = Math.ceil(starts.length / MOST_POINTS);
    /** @type {Progress[]} */
    this.history =
      part?.history ??
      starts.flatMap((_, done) =>
        done % stride && done + 1 < starts.length
          ? []
          : this.#progress(done + 1, (starts[done + 1] ?? Infinity) - 1),
      );
    const finalVisits = (/** @type {number} */ node) => this.history.at(-1)?.visits[this.#indexOf(node)] ?? 0;
    this.moves = [...model.children[0]].sort((a, b) => finalVisits(b) - finalVisits(a)).slice(0, MOST_LINES);
    // In move order, so that a colour stays with its move and does not give away the winner.
    this.named = this.moves.slice(0, NAMED_LINES).sort((a, b) => a - b);
    const rewards = result.scale?.raw
      ? this.history.flatMap(({ visits, totals }) => visits.map((count, at) => totals[at] / (count || 1)))
      : [];
    this.means = [
      rewards.reduce((a, b) => Math.min(a, Math.floor(b)), 0),
      rewards.reduce((a, b) => Math.max(a, Math.ceil(b)), 1),
    ];
    this.mostVisits = this.moves.length ? finalVisits(this.moves[0]) : 1;
  }

  /**
   * @param {number} iteration
   * @param {number} step
   * @returns {Progress}
   */
  #progress(iteration, step) {
    const { timeline, model } = this;
    const records = model.children[0].map(
      (node) => timeline.latest("backup", node, step) ?? model.nodes[node],
    );
    return {
      iteration,
      visits: records.map(({ visits = 0 }) => visits),
      totals: records.map(({ total = 0 }) => total),
    };
  }

  /** @param {number} node one of the root's children */
  #indexOf(node) {
    return this.model.children[0].indexOf(node);
  }

  /** @param {number} node */
  #name(node) {
    const { move, name, value } = this.model.nodes[node];
    return move ?? name ?? `leaf ${this.model.write(value ?? 0)}`;
  }

  /** @param {number} iteration the one that the player is in */
  at(iteration) {
    const { timeline } = this;
    // From given counts, there are too few iterations to chart.
    if (this.moves.length === 0 || this.model.trace.result.root_for) return [];
    const latest = this.#progress(iteration, timeline.step);
    const samples = [...this.history.filter((sample) => sample.iteration < iteration), latest];
    const best = timeline.latest("backup", 0)?.best;
    const visitsNow = (/** @type {number} */ node) =>
      node === best ? Infinity : latest.visits[this.#indexOf(node)];
    const ranked = [...new Set([...this.moves, best ?? this.moves[0]])].sort(
      (a, b) => visitsNow(b) - visitsNow(a),
    );

    /**
     * @param {string} title
     * @param {number[]} range
     * @param {(record: {visits: number, total: number}) => number} height
     */
    const plot = (title, [bottom, top], height) => {
      const chart = svg(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
        svg("path", { class: "axis", d: `M${PLOT.left} ${PLOT.top}V${PLOT.bottom}H${PLOT.right}` }),
        svg("text", { class: "axis", x: 12, y: PLOT.top }, top < 1e4 ? String(top) : COMPACT.format(top)),
        svg("text", { class: "axis", x: 12, y: PLOT.bottom }, String(bottom)),
        svg("text", { class: "axis", x: PLOT.right, y: HEIGHT - 5 }, grouped(this.iterations)),
      );
      /** @type {number[]} */
      const labelled = [];
      ranked.forEach((node, rank) => {
        const index = this.#indexOf(node);
        const points = samples.flatMap((sample) => {
          const record = { visits: sample.visits[index], total: sample.totals[index] };
          const x = PLOT.left + ((PLOT.right - PLOT.left) * sample.iteration) / this.iterations;
          const share = Math.max(0, Math.min(1, (height(record) - bottom) / (top - bottom)));
          return record.visits ? [[x, PLOT.bottom - (PLOT.bottom - PLOT.top) * share]] : [];
        });
        const end = points.at(-1);
        if (!end) return;
        const hue = this.named.indexOf(node);
        const line = svg(
          "g",
          { class: `hue-${hue < 0 ? NAMED_LINES : hue}${node === best ? " leading" : ""}` },
          svg("path", { d: `M${points.join("L")}` }),
        );
        const isFree = (/** @type {number} */ y) =>
          y > 5 && y < HEIGHT - 4 && labelled.every((other) => Math.abs(other - y) >= 12);
        const y = [0, 12, -12, 24, -24].map((shift) => end[1] + shift).find(isFree);
        if ((hue >= 0 || rank === 0) && y !== undefined) {
          labelled.push(y);
          line.append(
            svg(
              "text",
              { class: "move-name", x: end[0] + 3, y },
              this.#name(node).replace(/^(.{7}).{2,}/, "$1…"),
            ),
          );
        }
        chart.prepend(line); // the leaders end up on top
      });
      return html("div", {}, html("p", { class: "chart-title" }, title), chart);
    };

    const { shown } = this.model.trace.result;
    const now =
      best === undefined
        ? []
        : [
            html(
              "p",
              {},
              `If ${shown === undefined ? "it" : `search ${shown + 1}`} stopped now: `,
              html("b", {}, this.#name(best)),
            ),
          ];
    const visits = plot("Visits, by iteration", [0, this.mostVisits], (each) => each.visits);
    return [
      html(
        "div",
        { class: "chart" },
        ...now,
        visits,
        plot("Mean reward", this.means, (each) => each.total / each.visits),
      ),
    ];
  }
}
