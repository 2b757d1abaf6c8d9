/** Nodes under maxⁿ. Each player has a shape and a colour, and the place that decides is underlined. */

import { svg } from "../dom.js";
import { Glyphs, LINE, VALUE } from "./glyphs.js";
import { label, widthOf } from "./text.js";

const RADIUS = 19;
const NAME = 12.5;
/** Each player's corners: how many, the first one's angle from the top, and how far in every second one is. */
const SHAPES = [
  [3, 0, 1],
  [4, 45, 1],
  [4, 0, 1],
  [5, 0, 1],
  [6, 30, 1],
  [10, 0, 0.6],
];

export class TupleGlyphs extends Glyphs {
  /** An inner node has room for the widest tuple that it may come to hold. */
  #widest = [...this.model.nodes, ...this.model.trace.events].reduce(
    (most, each) => Math.max(most, "utilities" in each ? this.#widthOf(each.utilities) : 0),
    0,
  );

  /** @param {Value[]} utilities */
  #widthOf(utilities = []) {
    return widthOf(utilities.map(this.model.write).join(","), VALUE);
  }

  /** @type {Glyphs["measure"]} */
  measure(node) {
    const labels = this.reachOfText([this.edgeText(node), node.terminal ? (node.name ?? "") : ""], []);
    if (node.terminal) {
      const half = this.#widthOf(node.utilities) / 2 + (this.slot < 50 ? 2 : 6);
      const room = Math.max(half, labels);
      return { half, top: 16, left: room, right: room, below: 20 + (node.name ? LINE : 0) };
    }
    const right = Math.max(RADIUS + 2, labels, this.#widest / 2 + 4);
    const left = Math.max(right, RADIUS + 6 + Math.min(widthOf(node.name ?? "", NAME), this.slot));
    return { half: RADIUS, top: RADIUS, left, right, below: RADIUS + LINE + 8 };
  }

  /** @type {Glyphs["contents"]} */
  contents(node, look, size) {
    const { nodes } = this.model;
    const decider = nodes[node.terminal ? (node.parent ?? 0) : node.id];
    const places = look.value.replace(/[()]/g, "").split(",");
    const y = node.terminal ? 0 : RADIUS + LINE / 2 + 6;
    const tuple = label(places.join(","), VALUE, 2 * size.right, { class: "tuple", y });
    if (!tuple.textContent?.endsWith("…"))
      tuple.replaceChildren(
        ...places.flatMap((text, place) => {
          const decides = decider.type !== "chance" && place === decider.player;
          return [
            place ? "," : "",
            svg("tspan", { class: decides ? `decides p${place + 1}` : undefined }, text),
          ];
        }),
      );
    const name = node.name ?? "";
    if (node.terminal)
      return [tuple, label(name, NAME, 2 * size.right, { class: "name", y: size.top + LINE / 2 + 5 })];
    const width = Math.min(widthOf(name, NAME), size.left - RADIUS - 6);
    const mover = node.type === "chance" ? "" : String((node.player ?? 0) + 1);
    return [
      label(mover, 14, RADIUS, { class: "value", y: node.player ? 0 : 4 }),
      label(name, NAME, width, { class: "name", x: -RADIUS - 6 - width / 2, y: -8 }),
      tuple,
    ];
  }

  /** @type {Glyphs["outline"]} */
  outline(node, size) {
    if (node.terminal || node.type === "chance") return super.outline(node, size);
    const [count, turned, inset] = SHAPES[node.player ?? 0];
    const corners = Array.from({ length: count }, (_, index) => {
      const angle = ((turned + (360 * index) / count) * Math.PI) / 180;
      const radius = (count === 3 ? 1.25 : 1.1) * RADIUS * (index % 2 ? inset : 1);
      return `${radius * Math.sin(angle)} ${(count === 3 ? 5 : 0) - radius * Math.cos(angle)}`;
    });
    return `M${corners.join("L")}z`;
  }
}
