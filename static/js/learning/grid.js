/** Draws the states of a world in their places, with their values and best actions. */

import { apart } from "../apart.js";
import { fill, prefersStillness, svg } from "../dom.js";
import { inFull } from "../format.js";
import { label, widthOf } from "../tree/text.js";

/** @typedef {{value: number, best?: string, q?: number[]}} StateView */

const [CELL, RULER] = [100, 34];
const MOST_DESCRIBED = 30;
const MOVE_MILLISECONDS = 220;
/** @type {Record<string, [x: number, y: number, arrow: string]>} */
const SIDES = { north: [50, 12, "↑"], south: [50, 89, "↓"], east: [79, 68, "→"], west: [21, 68, "←"] };

/** @type {typeof label} A number must keep all its digits, so a long one is drawn smaller. */
const figure = (text, size, room, attributes) =>
  label(text, Math.min(size, (1.2 * room) / widthOf(text, 1)), room, attributes);

/** The cells are built once, and a step rewrites only those that it changes. */
export class Grid {
  /** @type {{corner: number[], tint: SVGElement, labels: SVGElement, shown?: string, value?: number}[]} by state */
  #states = [];
  #largest = 0;
  #current = svg("rect", { class: "current", width: CELL, height: CELL });
  #agent = svg("circle", { class: "agent", cx: 15, cy: 15, r: 10 });

  /**
   * @param {NonNullable<LearningTrace["layout"]>} layout
   * @param {TraceNode[]} nodes
   */
  constructor(layout, nodes) {
    const { columns, cells, across, down } = layout;
    const rows = Math.ceil(cells.length / columns);
    this.layout = layout;
    this.nodes = nodes;
    this.isDense = Math.max(columns, rows) > 6;
    /** Whether a cell has a side for each of its Q-values, as on a small grid. */
    this.holdsQ = !this.isDense && across.length > 0;
    const margin = across.length ? RULER * (this.isDense ? 1.8 : 1) : 4;
    const viewBox = `${-margin} -4 ${Math.max(3, columns) * CELL + margin + 4} ${rows * CELL + margin + 4}`;
    /** @type {(text: string, x: number, y: number) => SVGElement} */
    const ruler = (text, x, y) =>
      svg("text", { class: "axis", "font-size": this.isDense ? 34 : 16, x, y }, text);
    this.element = svg(
      "svg",
      { viewBox, role: "img" },
      ...cells.map((state, cell) => this.#buildCell(state, cell)),
      ...across.map((text, x) => ruler(text, (x + 0.5) * CELL, rows * CELL + margin / 2)),
      ...down.map((text, y) => ruler(text, -margin / 2, (y + 0.5) * CELL)),
      this.#current,
      this.#agent,
    );
  }

  /**
   * @param {number | null} state null for a wall
   * @param {number} cell
   */
  #buildCell(state, cell) {
    const { columns, across, starts } = this.layout;
    const corner = [(cell % columns) * CELL, Math.floor(cell / columns) * CELL];
    const group = svg(
      "g",
      { class: state === null ? "cell wall" : "cell", transform: `translate(${corner})`, "data-cell": cell },
      svg("rect", { class: "ground", width: CELL, height: CELL }),
    );
    if (state === null) return group;
    const [tint, labels] = [svg("rect", { width: CELL, height: CELL }), svg("g")];
    this.#states[state] = { corner, tint, labels };
    group.append(tint, labels);
    const { terminal, name } = this.nodes[state];
    if (terminal) group.append(svg("rect", { class: "exit", x: 7, y: 7, width: 86, height: 86 }));
    if (!across.length) group.append(label(name ?? "", 16, 90, { class: "aside", x: 50, y: 17 }));
    if (starts.includes(state))
      group.append(
        label("S", this.isDense ? 30 : 18, 30, { class: "start", x: 87, y: this.isDense ? 80 : 15 }),
      );
    return group;
  }

  /**
   * Show what a click has made of a cell, until the new grid is drawn.
   * @param {number} cell
   * @param {string} mark
   */
  sketch(cell, mark) {
    const group = this.element.querySelector(`[data-cell="${cell}"]`);
    group?.classList.toggle("wall", mark === "#");
    const text = label("#_".includes(mark) ? "" : mark, 33, 92, { x: 50, y: 50 });
    group?.replaceChildren(svg("rect", { class: "ground", width: CELL, height: CELL }), text);
  }

  /** @param {StateView[]} views by state */
  show(views) {
    const largest = Math.max(1e-9, ...views.map(({ value }) => Math.abs(value)));
    // A cell is small, so only its own numbers, which decide its arrow, are kept apart.
    const printed = views.map(({ value, q }) => {
      const numbers = [value, ...((this.holdsQ && q) || [])];
      return numbers.map(apart(numbers, this.isDense ? 2 : 3));
    });
    views.forEach((view, state) => {
      const { tint, labels, shown, value } = this.#states[state];
      const texts = [view.best ?? "", ...printed[state]];
      if (shown !== texts.join()) labels.replaceChildren(...this.#labels(state, texts));
      if (value !== view.value || largest !== this.#largest)
        fill(tint, {
          class: view.value < 0 ? "bad" : "good",
          opacity: (0.4 * Math.abs(view.value)) / largest,
        });
      Object.assign(this.#states[state], { shown: texts.join(), value: view.value });
    });
    this.#largest = largest;
    const values = this.nodes.slice(0, MOST_DESCRIBED).map(({ id, name }) => `${name}: ${printed[id][0]}`);
    this.element.ariaLabel = `Values. ${values.join("; ")}`;
  }

  /**
   * @param {number} state
   * @param {string[]} texts its best action, its value and any Q-values
   */
  #labels(state, [best, number, ...q]) {
    const { isDense } = this;
    const [exit, actions] = [this.layout.exits[state], this.layout.actions[state]];
    const arrow = exit !== null ? `pays ${inFull(exit)}` : (SIDES[best]?.[2] ?? best);
    const showsQ = q.length > 0 && exit === null;
    return [
      figure(number, isDense ? 33 : 21, 92, { class: "worth", x: 50, y: showsQ ? 38 : isDense ? 34 : 46 }),
      label(arrow, isDense ? 32 : showsQ || exit !== null ? 17 : 22, 90, { x: 50, y: showsQ ? 64 : 75 }),
      ...(showsQ ? actions : []).map((action, index) => {
        const [x, y] = SIDES[action];
        return figure(q[index], 12, x === 50 ? 56 : 34, { class: "aside", x, y });
      }),
    ];
  }

  /**
   * @param {number | undefined} state the one being updated
   * @param {number | undefined} next where the learner went from there
   * @param {boolean} travels whether to show it going
   */
  mark(state, next, travels) {
    const [from, to] = [state, next].map((each) =>
      this.#states[each ?? -1]?.corner.map((at) => `${at}px`).join(" "),
    );
    Object.assign(this.#current.style, { translate: from ?? "", display: from ? "" : "none" });
    Object.assign(this.#agent.style, { translate: to ?? "", display: to ? "" : "none" });
    if (to && travels && !prefersStillness())
      this.#agent.animate({ translate: [from, to] }, MOVE_MILLISECONDS);
  }
}
