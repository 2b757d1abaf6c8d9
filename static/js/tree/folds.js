/** Which nodes show their children: those on the current path, and whatever the user has chosen. */

import { reachOf } from "./framing.js";
import { centreRows, layOut } from "./layout.js";
import { layOutSpine } from "./spine.js";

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

  /**
   * The same choices, for another part of the same search.
   * @param {(node: number) => number | undefined} renamed
   */
  carriedOver(renamed) {
    const copy = new Folds();
    copy.#all = this.#all;
    for (const [node, open] of this.#chosen) {
      const same = renamed(node);
      if (same !== undefined) copy.#chosen.set(same, open);
    }
    return copy;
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
   * @param {number} lead a node that a game's spine should run through
   * @returns {Layout} the same object for as long as the same nodes are open
   */
  layout(framing, scene, selected, lead = selected ?? scene.trail) {
    const { model } = framing.glyphs;
    const usual = framing.whole || this.#all;
    if (model.boards && !usual) return this.#spine(framing, scene, selected, lead);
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
    const { glyphs, gaps, area, scale, stretch } = framing;
    const key = `${scene.growth} ${[...extra]} ${usual && !this.#chosen.size ? "" : scene.also}`;
    return this.#unlessCached(key, framing, () => {
      const childrenOf = (/** @type {number} */ node) =>
        extra.has(node) || ordinarily(node)
          ? model.drawn[node].filter(scene.exists)
          : model.children[node].filter((child) => aside.has(child));
      const layout = layOut(childrenOf, reachOf(glyphs), gaps);
      const reach = ((area.right - area.left) / 2 / scale - glyphs.size(0).left - 4) / stretch;
      if (!usual) centreRows(layout, reachOf(glyphs), reach);
      return layout;
    });
  }

  /**
   * @param {Framing} framing
   * @param {Scene} scene
   * @param {number | undefined} selected
   * @param {number} lead
   */
  #spine(framing, scene, selected, lead) {
    const { glyphs, stretch } = framing;
    const { model } = glyphs;
    const trail = model.lineTo(scene.trail);
    const line = trail.includes(lead) ? trail : model.lineTo(lead);
    // Off the spine, the way to each of these is a single child wide.
    const ways = new Set([scene.focus, selected ?? 0, scene.also ?? 0].flatMap((node) => model.lineTo(node)));
    const isOpen = (/** @type {number} */ node) => this.#chosen.get(node) ?? line.includes(node);
    const opened = [...this.#chosen.keys()].filter(isOpen);
    const kept = new Set([...ways, ...opened, ...line.flatMap((node) => scene.bestOf(node) ?? [])]);
    const windows = scene.chips.flatMap(({ node, side }) => (side ? [] : node));
    return this.#unlessCached(
      `${scene.growth} ${line} ${[...kept]} ${windows} ${scene.showsResult}`,
      framing,
      () =>
        layOutSpine(
          framing,
          (node) => model.drawn[node].filter(isOpen(node) ? scene.exists : (child) => ways.has(child)),
          reachOf(glyphs, (node) => windows.includes(node), stretch),
          line,
          kept,
          scene.showsResult,
        ),
    );
  }

  /**
   * @param {string} key
   * @param {Framing} framing
   * @param {() => Layout} make
   */
  #unlessCached(key, framing, make) {
    if (this.#cached?.key !== key || this.#cached.framing !== framing)
      this.#cached = { key, framing, layout: make() };
    return this.#cached.layout;
  }
}
