/** The size and the drawing of one node, centred on the origin. */

import { svg } from "../dom.js";
import { grouped, show } from "../format.js";
import { label, narrowest, widthOf } from "./text.js";

/** @import { TreeModel } from "./model.js" */

const VALUE = 16;
const SMALL = 12.5;
const NOTE = 14;
const LINE = 16;
const PILL = 20;
const PILL_ROOM = PILL + 4;
const LONGEST_NAME = 84;

/**
 * @typedef {object} Size
 * @property {number} half of the shape's width
 * @property {number} top of the shape, from its centre; the bottom is as far
 * @property {number} left room needed, labels included
 * @property {number} right
 * @property {number} below where the lines under the shape end
 */

export class Glyphs {
  /** @type {Map<number, Size>} */
  #sizes = new Map();

  /**
   * @param {TreeModel} model
   * @param {Story} story
   * @param {number} slot the most width that a leaf and its labels should take
   * @param {number} triangle the width of an inner node
   */
  constructor(model, story, slot = LONGEST_NAME, triangle = 52) {
    this.model = model;
    this.story = story;
    this.slot = slot;
    this.triangle = triangle;
    this.board = model.boards?.view;
    /** What the button for unfolding a node takes below it. */
    this.pillRoom = this.board ? 0 : PILL_ROOM;
  }

  /** @param {number} id */
  size(id) {
    let size = this.#sizes.get(id);
    if (!size) {
      size = this.#measure(this.model.nodes[id]);
      this.#sizes.set(id, size);
    }
    return size;
  }

  /**
   * The move or probability to write on the edge above a node.
   * @param {TraceNode} node
   */
  edgeText({ move, probability }) {
    if (this.board) return this.board.labelled ? (move ?? "") : "";
    return [move, probability === undefined ? null : show(probability)].filter(Boolean).join(" · ");
  }

  /**
   * @param {TraceNode} node
   * @returns {Size}
   */
  #measure(node) {
    const notes = this.story.widestNotes[node.terminal && !this.board ? "leaf" : "inner"];
    const labels = [this.edgeText(node), node.terminal && !this.board ? (node.name ?? "") : ""];
    const widest = Math.max(
      ...labels.map((text) => widthOf(text, SMALL)),
      ...notes.map((text) => widthOf(text, NOTE)),
    );
    const reach = Math.min(widest, node.terminal && !this.board ? this.slot : LONGEST_NAME) / 2;
    const { boards } = this.model;
    if (boards) {
      const [half, top] = [boards.across, boards.down].map((cells) => (cells * boards.view.unit) / 2 + 2);
      const room = Math.max(half + 8, reach);
      return { half, top, left: room, right: room, below: top + LINE + 8 };
    }
    if (node.terminal) {
      const text = show(node.value ?? 0);
      const half =
        Math.max(Math.min(Math.max(32, widthOf(text, VALUE) + 10), this.slot), narrowest(text, VALUE) + 4) /
        2;
      const room = Math.max(half, reach);
      return {
        half,
        top: 16,
        left: room,
        right: room,
        below: 20 + LINE * (notes.length + (node.name ? 1 : 0)),
      };
    }
    const half = node.type === "chance" ? Math.min(22, this.triangle / 2) : this.triangle / 2;
    const name = this.#nameInset(node, half) + Math.min(widthOf(node.name ?? "", SMALL), this.slot);
    const right = Math.max(half + 2, reach);
    const top = node.type === "chance" ? half : 21;
    return { half, top, left: Math.max(right, name), right, below: top + (notes.length ? LINE + 6 : 0) };
  }

  /**
   * A triangle's name tucks in beside its point.
   * @param {TraceNode} node
   * @param {number} half
   */
  #nameInset(node, half) {
    return node.type === "chance" ? half + 8 : half * 0.6 + 3;
  }

  /**
   * @param {number} id
   * @param {Look} look
   * @param {number} folded how many nodes are hidden below, if any
   * @param {boolean} selected
   */
  draw(id, look, folded, selected) {
    const node = this.model.nodes[id];
    const size = this.size(id);
    const { boards } = this.model;
    const kind = boards ? "position" : node.terminal ? "leaf" : `inner ${node.type}`;
    const group = svg("g", { class: `node ${kind} ${look.state} ${look.ring ?? ""}`, "data-node": id });
    const d = this.#outline(node, size);
    if (look.ring) group.append(svg("path", { class: "halo", d }), svg("path", { class: "moat", d }));
    group.append(svg("path", { class: "shape", d }));

    const room = size.right * 2;
    let y = size.top + LINE / 2 + 5;
    if (boards) {
      const transform = `translate(${2 - size.half} ${2 - size.top}) scale(${boards.view.unit})`;
      group.append(svg("g", { transform }, boards.draw(this.model.cellsAt(id), node.changes)));
      const text = look.notes?.[0] ?? look.value;
      const tone = look.notes ? (look.tone ?? "") : node.terminal ? "" : node.type;
      group.append(label(text, VALUE, room, { class: `value ${tone}`, y: y + 2 }));
    } else {
      const lift = node.terminal || node.type === "chance" ? 0 : node.type === "max" ? 10 : -10;
      const width = node.terminal
        ? size.half * 2 - 4
        : Math.max(size.half * 2 - 4, narrowest(look.value, VALUE));
      group.append(label(look.value, VALUE, width, { class: "value", y: lift }));
      if (node.name && node.terminal) {
        group.append(label(node.name, SMALL, room, { class: "name", y }));
        y += LINE;
      } else if (node.name) {
        const inset = this.#nameInset(node, size.half);
        const width = Math.min(widthOf(node.name, SMALL), size.left - inset);
        group.append(
          label(node.name, SMALL, width, { class: "name", x: -inset - width / 2, y: -1.45 * lift }),
        );
      }
      for (const [line, text] of (look.notes ?? []).entries()) {
        group.append(
          label(text, NOTE, room, { class: `note ${look.tone ?? "neutral"}`, y: y + line * LINE }),
        );
      }
    }
    if (folded) group.append(boards ? badge(size) : pill(folded, size));
    if (selected) {
      const [x, top] = [size.half + 7, size.top + 7];
      group.append(svg("rect", { class: "selection", x: -x, y: -top, width: 2 * x, height: 2 * top, rx: 8 }));
    }
    return group;
  }

  /**
   * @param {TraceNode} node
   * @param {Size} size
   */
  #outline(node, { half, top }) {
    if (this.board || node.terminal) {
      const [across, down] = [2 * half - 10, 2 * top - 10];
      return `M${5 - half} ${-top}h${across}q5 0 5 5v${down}q0 5-5 5h${-across}q-5 0-5-5v${-down}q0-5 5-5z`;
    }
    if (node.type === "chance") return `M0 ${-half}a${half} ${half} 0 1 0 .01 0z`;
    const base = node.type === "max" ? top : -top;
    return `M0 ${-base}L${half} ${base}H${-half}z`;
  }
}

/**
 * A board's button for unfolding it, which sits on its corner to keep the rows close together.
 * @param {Size} size
 */
function badge({ half, top }) {
  return svg(
    "g",
    { class: "pill", transform: `translate(${half + 9} ${top - 8})` },
    svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 9 }),
    svg("text", { "font-size": VALUE, y: -1 }, "+"),
  );
}

/**
 * @param {number} count
 * @param {Size} size
 */
function pill(count, { below, right }) {
  const text = Number.isFinite(count) ? `+${grouped(count)}` : "+ open";
  const width = Math.min(widthOf(text, 12) + 14, right * 2);
  return svg(
    "g",
    { class: "pill", transform: `translate(0 ${below + PILL_ROOM - PILL / 2})` },
    svg("rect", { x: -width / 2, y: -PILL / 2, width, height: PILL, rx: PILL / 2 }),
    label(text, 12, width - 6, {}),
  );
}
