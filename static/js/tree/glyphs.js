/** The size and the drawing of one node, centred on the origin. */

import { svg } from "../dom.js";
import { brief, grouped } from "../format.js";
import { label, narrowest, numberLabel, widthOf } from "./text.js";

/** @import { TreeModel } from "./model.js" */

export const VALUE = 16;
const SMALL = 12.5;
const NOTE = 14;
export const LINE = 16;
const PILL = 20;
const PILL_ROOM = PILL + 4;
const LONGEST_NAME = 84;
/** The room for the interval that a chance node has, if the leaves are bounded. */
const INTERVAL = 76;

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
  /** What the button for unfolding a node takes below it. */
  pillRoom = PILL_ROOM;
  /** What α and β take beside a node, unless they are to find a place of their own. */
  windowRoom = 0;
  /** @type {Required<BoardView> | undefined} */
  board;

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
  }

  /** @param {number} id */
  size(id) {
    let size = this.#sizes.get(id);
    if (!size) {
      size = this.measure(this.model.nodes[id]);
      this.#sizes.set(id, size);
    }
    return size;
  }

  /**
   * The move or probability to write on the edge above a node.
   * @param {TraceNode} node
   */
  edgeText({ move, probability }) {
    return [move, probability === undefined ? null : brief(probability)].filter(Boolean).join(" · ");
  }

  /**
   * Half the width of the widest label above or below a node.
   * @param {string[]} labels
   * @param {string[]} notes
   * @param {number} most
   */
  reachOfText(labels, notes, most = LONGEST_NAME) {
    const widths = [
      ...labels.map((text) => widthOf(text, SMALL)),
      ...notes.map((text) => widthOf(text, NOTE)),
    ];
    return Math.min(Math.max(...widths), most) / 2;
  }

  /**
   * @param {TraceNode} node
   * @returns {Size}
   */
  measure(node) {
    const notes = this.story.widestNotes[node.terminal ? "leaf" : "inner"];
    const reach = node.terminal
      ? this.reachOfText([this.edgeText(node), node.name ?? ""], notes, this.slot)
      : this.reachOfText([this.edgeText(node)], notes);
    if (node.terminal) {
      const text = this.model.write(node.value ?? 0);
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
    const interval = node.type === "chance" && this.model.trace.bounds ? INTERVAL / 2 : 0;
    const name = this.#nameInset(node, half) + Math.min(widthOf(node.name ?? "", SMALL), this.slot);
    const right = Math.max(half + 2, reach, interval);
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
    const kind = this.board
      ? "position"
      : node.terminal
        ? `leaf${node.unknown ? " variable" : ""}`
        : `inner ${this.model.sideOf(id)}`;
    const group = svg("g", { class: `node ${kind} ${look.state} ${look.ring ?? ""}`, "data-node": id });
    const d = this.outline(node, size);
    if (look.ring) group.append(svg("path", { class: "halo", d }), svg("path", { class: "moat", d }));
    group.append(svg("path", { class: "shape", d }));
    group.append(...this.contents(node, look, size));
    if (folded) group.append(this.foldButton(size, folded));
    if (selected) {
      const [x, top] = [size.half + 7, size.top + 7];
      group.append(svg("rect", { class: "selection", x: -x, y: -top, width: 2 * x, height: 2 * top, rx: 8 }));
    }
    return group;
  }

  /**
   * @param {TraceNode} node
   * @param {Look} look
   * @param {Size} size
   * @returns {SVGElement[]}
   */
  contents(node, look, size) {
    const room = size.right * 2;
    let y = size.top + LINE / 2 + 5;
    const lift = node.terminal || node.type === "chance" ? 0 : node.type === "max" ? 10 : -10;
    const inside = Math.max(
      look.value.includes("…") ? INTERVAL : size.half * 2 - 4,
      node.terminal ? 0 : narrowest(look.value, VALUE),
    );
    const labels = [label(look.value, VALUE, inside, { class: "value", y: lift })];
    if (node.name && node.terminal) {
      labels.push(label(node.name, SMALL, room, { class: "name", y }));
      y += LINE;
    } else if (node.name) {
      const inset = this.#nameInset(node, size.half);
      const width = Math.min(widthOf(node.name, SMALL), size.left - inset);
      // A chance node's interval reaches out of its circle, so there the name moves up.
      const level = node.type === "chance" && this.model.trace.bounds ? -LINE - 2 : -1.45 * lift;
      labels.push(label(node.name, SMALL, width, { class: "name", x: -inset - width / 2, y: level }));
    }
    for (const [line, text] of (look.notes ?? []).entries()) {
      labels.push(
        numberLabel(text, NOTE, room - 3, { class: `note ${look.tone ?? "neutral"}`, y: y + line * LINE }),
      );
    }
    return labels;
  }

  /** @type {(chip: Chip, box: import("./chips.js").Box, scale: number) => SVGElement | undefined} */
  attach(_chip, _box, _scale) {
    return undefined; // between triangles, a chip finds its own place
  }

  /**
   * @param {Size} size
   * @param {number} count
   */
  foldButton({ below, right }, count) {
    const text = Number.isFinite(count) ? `+${grouped(count)}` : "+ open";
    const width = Math.min(widthOf(text, 12) + 14, right * 2);
    return svg(
      "g",
      { class: "pill", transform: `translate(0 ${below + PILL_ROOM - PILL / 2})` },
      svg("rect", { x: -width / 2, y: -PILL / 2, width, height: PILL, rx: PILL / 2 }),
      label(text, 12, width - 6, {}),
    );
  }

  /**
   * @param {TraceNode} node
   * @param {Size} size
   */
  outline(node, { half, top }) {
    if (this.board || node.terminal) {
      const [across, down] = [2 * half - 10, 2 * top - 10];
      return `M${5 - half} ${-top}h${across}q5 0 5 5v${down}q0 5-5 5h${-across}q-5 0-5-5v${-down}q0-5 5-5z`;
    }
    if (node.type === "chance") return `M0 ${-half}a${half} ${half} 0 1 0 .01 0z`;
    const base = node.type === "max" ? top : -top;
    return `M0 ${-base}L${half} ${base}H${-half}z`;
  }
}
