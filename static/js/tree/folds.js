/** Which nodes show their children: those on the current path, and whatever the user has chosen. */

import { reachOf } from "./framing.js";
import { centreRows, layOut } from "./layout.js";

/** @import { Framing } from "./framing.js" */
/** @import { Layout } from "./layout.js" */

export class Folds {
  #all = false;
  /** @type {Map<number, boolean>} */
  #chosen = new Map();
  /** @type {{key: string, framing: Framing, layout: Layout} | undefined} */
  #cached;

  get allOpen() {
    return this.#all;
  }

  /** @param {boolean} open */
  setAll(open) {
    this.#all = open;
    this.#chosen.clear();
    this.#cached = undefined;
  }

  /**
   * @param {number} node
   * @param {boolean} open
   */
  set(node, open) {
    this.#chosen.set(node, open);
    this.#cached = undefined;
  }

  /** A copy in which everything is open, but for what the user has folded. */
  opened() {
    const copy = new Folds();
    copy.#all = true;
    copy.#chosen = new Map(this.#chosen);
    return copy;
  }

  /**
   * @param {Framing} framing
   * @param {Scene} scene
   * @param {number | undefined} selected
   * @returns {Layout} the same object for as long as the same nodes are open
   */
  layout(framing, scene, selected) {
    const { model } = framing.glyphs;
    const usual = framing.whole || this.#all;
    const wanted = model.lineTo(scene.trail);
    // The way to this one is opened a single child wide, or its rows would push the current ones aside.
    const aside = new Set(model.lineTo(scene.also ?? 0));
    // No fold may hide the active node or the selected one.
    const needed = new Set([scene.focus, selected ?? 0].flatMap((node) => model.lineTo(node).slice(0, -1)));
    const ordinarily = (/** @type {number} */ node) => this.#chosen.get(node) ?? usual;
    const extra = new Set(
      [...needed, ...wanted.filter((node) => !this.#chosen.has(node))]
        .filter((node) => !ordinarily(node) && model.children[node].length)
        .sort((a, b) => a - b),
    );
    // A pasted row may have 100,000 nodes, which is too many to move at every step.
    const line = model.trace.board && !usual ? model.lineTo(selected ?? scene.trail) : [];
    const { glyphs, gaps, area, scale, stretch } = framing;
    const windows =
      glyphs.windowRoom && !usual ? scene.chips.flatMap(({ node, side }) => (side ? [] : node)) : [];
    const key = `${scene.growth} ${windows} ${line.at(-1)} ${[...extra]} ${usual && !this.#chosen.size ? "" : scene.also}`;
    if (this.#cached?.key !== key || this.#cached.framing !== framing) {
      const childrenOf = (/** @type {number} */ node) =>
        extra.has(node) || ordinarily(node)
          ? model.drawn[node].filter(scene.exists)
          : model.children[node].filter((child) => aside.has(child));
      const reaches = usual ? reachOf(glyphs) : reachOf(glyphs, (node) => windows.includes(node), stretch);
      const layout = layOut(childrenOf, reaches, gaps);
      const reach =
        ((area.right - area.left) / 2 / scale - glyphs.size(0).left - glyphs.windowRoom / 2 - 4) / stretch;
      if (!usual) centreRows(layout, reaches, reach, line);
      this.#cached = { key, framing, layout };
    }
    return this.#cached.layout;
  }
}
