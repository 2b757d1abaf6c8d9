/** Draws one frame, keeping the elements of whatever has not changed. */

import { fill, svg } from "../dom.js";
import { placeChip } from "./chips.js";
import { forEachVisible } from "./culling.js";
import { MOVE_LABEL } from "./framing.js";
import { REST_ROOM } from "./spine.js";
import { label, widthOf } from "./text.js";

/** @import { Camera } from "./camera.js" */
/** @import { Box } from "./chips.js" */
/** @import { Placed, Layout } from "./layout.js" */

/**
 * @typedef {object} Frame
 * @property {Layout} layout
 * @property {Camera} camera
 * @property {Scene} scene
 * @property {number | undefined} selected
 * @property {import("./rows.js").Rows} rows those to draw
 * @property {(node: Placed) => number} foldedBelow
 * @property {(node: Placed) => {x: number, depth: number, size: number}} placeOf where motion has got to
 */

/** Below this scale no label can be read, and nodes are dots. */
const READABLE = 0.3;
const EDGE_TEXT = 12.5;

/** A layer whose elements are rebuilt only when their description changes. */
class KeyedLayer {
  element = svg("g");
  /** @type {Map<number, {description: string, element: SVGElement}>} */
  #items = new Map();
  /** @type {Set<number>} */
  #used = new Set();

  /**
   * @param {number} key
   * @param {string} description
   * @param {() => SVGElement} build
   */
  get(key, description, build) {
    this.#used.add(key);
    const old = this.#items.get(key);
    if (old?.description === description) return old.element;
    const element = build();
    if (old) old.element.replaceWith(element);
    else this.element.append(element);
    this.#items.set(key, { description, element });
    return element;
  }

  /** Remove whatever was not asked for since the last sweep. */
  sweep() {
    for (const [key, { element }] of this.#items) {
      if (this.#used.has(key)) continue;
      element.remove();
      this.#items.delete(key);
    }
    this.#used.clear();
  }
}

export class Painter {
  #overview = svg("g", { class: "overview" });
  #edges = new KeyedLayer();
  #edgeLabels = new KeyedLayer();
  #nodes = new KeyedLayer();
  #overlay = svg("g");
  element = svg(
    "svg",
    { "aria-hidden": "true" },
    ...[this.#overview, this.#edges.element, this.#edgeLabels.element, this.#nodes.element, this.#overlay],
  );
  /** @type {Box} */
  stage = { left: 0, top: 0, right: 0, bottom: 0 };

  /** Forget every element, as ids or sizes are about to mean something else. */
  clear() {
    for (const layer of [this.#edges, this.#edgeLabels, this.#nodes]) layer.sweep();
  }

  /** @param {Frame} frame */
  paint(frame) {
    this.#overview.replaceChildren();
    this.#overlay.replaceChildren();
    if (frame.camera.scale < READABLE) this.#paintOverview(frame);
    else this.#paintNodes(frame);
    this.clear();
  }

  /** @param {Frame} frame */
  #paintNodes(frame) {
    const { layout, camera, scene, selected, placeOf } = frame;
    const { glyphs } = camera.framing;
    /** @type {Map<number, Box>} */
    const boxes = new Map();
    /** @type {Box[]} */
    const taken = [];
    /** @type {Set<Side>[]} */
    const turnsByRow = [];

    forEachVisible(layout.root, camera, this.stage.right, this.stage.bottom, (node, parent) => {
      if (node.depth < frame.rows.first || node.depth > frame.rows.last) return;
      const place = placeOf(node);
      const { x, y } = camera.project(place);
      const scale = camera.scale * place.size;
      const look = scene.look(node.id);
      const size = glyphs.size(node.id);
      const folded = frame.foldedBelow(node);
      const box = {
        left: x - size.left * scale,
        top: y - size.top * scale,
        right: x + size.right * scale,
        bottom: y + (size.below + (folded ? glyphs.pillRoom : 0)) * scale,
      };
      if (parent && box.top > 0) this.#paintEdge(frame, node, parent, look, { x, y: box.top }, taken);
      if (box.right < 0 || box.left > this.stage.right || box.bottom < 0 || box.top > this.stage.bottom)
        return;
      const isSelected = node.id === selected;
      const description = JSON.stringify([
        look.state,
        look.value,
        look.notes,
        look.tone,
        look.ring,
        folded,
        isSelected,
      ]);
      const element = this.#nodes.get(node.id, description, () =>
        glyphs.draw(node.id, look, folded, isSelected),
      );
      element.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
      boxes.set(node.id, box);
      taken.push(box);
      if (!glyphs.model.nodes[node.id].terminal)
        turnsByRow[node.depth] = (turnsByRow[node.depth] ?? new Set()).add(glyphs.model.sideOf(node.id));
    });

    for (const rest of layout.rests ?? []) this.#paintRest(frame, rest, taken);
    this.#paintRowLabels(camera, turnsByRow, taken);
    this.#paintChips(frame, boxes, taken);
  }

  /**
   * Choosing it chooses the nearest of the nodes that it stands for, which brings that one in.
   * @param {Frame} frame
   * @param {import("./layout.js").Rest} rest
   * @param {Box[]} taken
   */
  #paintRest({ camera, scene, rows }, rest, taken) {
    if (rest.depth < rows.first || rest.depth > rows.last) return;
    const { x, y } = camera.project(rest);
    const [half, top] = [REST_ROOM / 2 - 6, 22];
    const words = scene.sumUp(rest.nodes);
    const { scale } = camera;
    this.#overlay.append(
      svg(
        "g",
        { class: "rest", "data-node": rest.nodes[0], transform: `translate(${x} ${y}) scale(${scale})` },
        svg("rect", { x: -half, y: -top, width: 2 * half, height: 2 * top, rx: 7 }),
        label(`${rest.nodes.length} more`, 14, 2 * half, { y: words ? -8 : 0 }),
        label(words, EDGE_TEXT, 2 * half - 2, { y: 9 }),
      ),
    );
    taken.push({
      left: x - half * scale,
      top: y - top * scale,
      right: x + half * scale,
      bottom: y + top * scale,
    });
  }

  /**
   * @param {Frame} frame
   * @param {Map<number, Box>} boxes of the nodes on the stage
   * @param {Box[]} taken
   */
  #paintChips({ camera, scene }, boxes, taken) {
    const { glyphs, stretch } = camera.framing;
    const scale = Math.max(0.8, Math.min(camera.scale, 1.1));
    const room = { ...this.stage, top: 33 };
    // Above a labelled board is its move; and with room between boards, a score is clearer there.
    const above = glyphs.board && stretch > 2 ? undefined : glyphs.board?.labelled ? "inside" : "above";
    for (const chip of scene.chips) {
      const box = boxes.get(chip.node);
      if (!box) continue;
      const side = chip.side === "above" ? above : chip.side;
      const isNeeded = (chip === scene.chips[0] && !chip.side) || chip.side === "above";
      const drawn =
        glyphs.attach(chip, box, camera.scale) ??
        placeChip({ ...chip, side }, box, taken, room, scale, isNeeded);
      if (drawn) this.#overlay.append(drawn);
    }
  }

  /**
   * @param {Frame} frame
   * @param {Placed} node
   * @param {Placed} parent
   * @param {Look} look
   * @param {{x: number, y: number}} to
   * @param {Box[]} taken
   */
  #paintEdge({ camera, scene, placeOf, rows }, node, parent, look, to, taken) {
    const { glyphs } = camera.framing;
    const from = camera.project(placeOf(parent));
    const [above, aboveSize] = [scene.look(parent.id), glyphs.size(parent.id)];
    // Boards stand so close that edges must clear the whole row's values before they fan out.
    const hasLabel = above.value || above.notes;
    const stem =
      glyphs.board && !hasLabel && parent.depth >= rows.first
        ? (aboveSize.below - aboveSize.top) * camera.scale
        : 0;
    from.y += (hasLabel ? aboveSize.below : aboveSize.top) * camera.scale + stem;
    if (parent.depth < rows.first) from.y = rows.top;
    const [dx, dy] = [
      to.x - from.x,
      to.y - from.y - (glyphs.board?.labelled ? MOVE_LABEL * camera.scale : 0),
    ];
    const edge = this.#edges.get(node.id, `${look.edge} ${look.weight}`, () => {
      const group = svg(
        "g",
        { class: `edge ${look.edge}`, "data-edge": node.id },
        svg("path"),
        svg("path", { class: "reach" }),
      );
      if (look.edge === "severed") group.append(svg("path", { class: "cut-mark", d: "M-3-8v16M3-8v16" }));
      group.style.setProperty("--weight", String(look.weight ?? 0));
      return group;
    });
    edge.children[0].setAttribute("d", `M${from.x} ${from.y - stem}v${stem}l${dx} ${dy}`);
    // What a finger may hit: not the top, where the edges meet.
    edge.children[1].setAttribute("d", `M${from.x + dx / 4} ${from.y + dy / 4}l${dx * 0.75} ${dy * 0.75}`);

    const text = glyphs.edgeText(glyphs.model.nodes[node.id]);
    if (look.edge === "severed") {
      const along = glyphs.board ? (text ? 0.75 : 0.93) : text ? 0.42 : 0.6;
      const [turn, size] = [(Math.atan2(dy, dx) * 180) / Math.PI, Math.min(1, camera.scale)];
      const transform = `translate(${from.x + dx * along} ${from.y + dy * along}) rotate(${turn}) scale(${size})`;
      edge.children[2].setAttribute("transform", transform);
    }
    if (!text) return;
    const textSize = glyphs.board ? 15 : EDGE_TEXT;
    // Just above its child, where the layout has left room for it.
    const room = glyphs.size(node.id).right * 2;
    const [half, y] = [
      (Math.min(room, widthOf(text, textSize)) * camera.scale) / 2,
      to.y - (glyphs.board ? 12 : 14) * camera.scale,
    ];
    const element = this.#edgeLabels.get(node.id, text, () =>
      label(text, textSize, room, { class: glyphs.board ? "edge-label move" : "edge-label" }),
    );
    element.setAttribute("transform", `translate(${to.x} ${y}) scale(${camera.scale})`);
    taken.push({ left: to.x - half, top: y - 8 * camera.scale, right: to.x + half, bottom: to.y });
  }

  /**
   * Names the player of each row that has only one, where no node is in the way.
   * @param {Camera} camera
   * @param {Set<Side>[]} turnsByRow
   * @param {Box[]} taken
   */
  #paintRowLabels(camera, turnsByRow, taken) {
    const { model } = camera.framing.glyphs;
    if (camera.framing.area.left < 20) return;
    turnsByRow.forEach((turns, depth) => {
      const [turn] = turns;
      const text = model.playerName(turn) + (model.playerName(turn).length === 1 ? " moves" : "");
      const { y } = camera.project({ x: 0, depth });
      const box = { left: 10, top: y - 8, right: 12 + widthOf(text, 12.5), bottom: y + 8 };
      const covered = taken.some((other) => other.left < box.right && other.top < y && other.bottom > y);
      if (turns.size > 1 || covered || box.top < 34) return;
      this.#overlay.append(svg("text", { class: `row-label ${turn}`, x: box.left, y }, text));
      taken.push(box);
    });
  }

  /** @param {Frame} frame */
  #paintOverview({ layout, camera, scene }) {
    const { model } = camera.framing.glyphs;
    const paths = { wedges: "", branches: "", "dots max": "", "dots min": "", "dots chance": "", trail: "" };
    const at = (/** @type {Placed} */ node) => Object.values(camera.project(node)).join(" ");
    forEachVisible(layout.root, camera, this.stage.right, this.stage.bottom, (node, parent, isTiny) => {
      if (parent) paths.branches += `M${at(parent)}L${at(node)}`;
      if (scene.look(node.id).state !== "unread")
        paths[`dots ${model.nodes[node.id].type}`] += `M${at(node)}h0`;
      if (!isTiny) return;
      const [left, right] = [node.left * camera.across, node.right * camera.across];
      paths.wedges += `M${at(node)}l${-left} ${node.height * camera.down}h${left + right}z`;
    });
    const trail = model.lineTo(scene.focus).flatMap((id) => layout.byId.get(id) ?? []);
    paths.trail = `M${trail.map(at).join("L")}`;
    const drawn = Object.entries(paths).map(([name, d]) => svg("path", { class: name, d }));
    fill(this.#overview, {}, drawn);
  }
}
