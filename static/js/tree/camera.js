/** Where the tree sits on the stage. A camera never changes; moving it makes another. */

import { clamp } from "./framing.js";

/** @import { Framing } from "./framing.js" */
/** @import { Placed, Layout } from "./layout.js" */

export class Camera {
  /**
   * @param {Framing} framing
   * @param {number} x of the root
   * @param {number} y
   * @param {number} scale
   */
  constructor(framing, x = framing.x, y = framing.y, scale = framing.scale) {
    this.framing = framing;
    this.x = x;
    this.y = y;
    this.scale = scale;
    this.across = scale * framing.stretch;
    // A big tree is far wider than it is high, so zooming out stops squeezing the rows once they all fit.
    const { area, pitch, glyphs } = framing;
    const fitted = (area.bottom - area.top - 40) / Math.max(1, glyphs.model.height);
    this.down = Math.max(pitch * scale, Math.min(fitted, pitch * framing.scale));
  }

  /** @param {Camera} other */
  equals(other) {
    return this.x === other.x && this.y === other.y && this.scale === other.scale;
  }

  /** @param {{x: number, depth: number}} place */
  project({ x, depth }) {
    return { x: this.x + x * this.across, y: this.y + depth * this.down };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  panned(dx, dy) {
    return new Camera(this.framing, this.x + dx, this.y + dy, this.scale);
  }

  /**
   * Zoom, keeping the point (x, y) of the stage still.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   * @param {Layout} layout
   */
  zoomed(factor, x, y, layout) {
    const least = Math.min(this.framing.scale, this.fitting(layout).scale) / 2;
    const next = new Camera(this.framing, 0, 0, clamp(this.scale * factor, least, 4));
    return next.panned(
      x + ((this.x - x) * next.across) / this.across,
      y + ((this.y - y) * next.down) / this.down,
    );
  }

  /**
   * The camera that shows all of the layout's width.
   * @param {Layout} layout
   */
  fitting({ root }) {
    const { area, stretch, scale, y } = this.framing;
    const fitted = Math.min(scale, (area.right - area.left) / ((root.left + root.right) * stretch));
    const x = (area.left + area.right + (root.left - root.right) * fitted * stretch) / 2;
    return new Camera(this.framing, x, y, fitted);
  }

  /**
   * Pan as little as possible to show a node, with its siblings, parent and children if they fit.
   * @param {Placed} node
   * @param {Placed | undefined} parent
   */
  revealing(node, parent) {
    const ends = (/** @type {Placed[]} */ row) => row.slice(0, 1).concat(row.slice(-1));
    /** @type {Camera} */
    let camera = this;
    // Each later group may push an earlier one off the stage.
    for (const group of [parent ? [parent] : [], ends(node.children), ends(parent?.children ?? []), [node]]) {
      if (group.length) camera = camera.#including(group);
    }
    return camera;
  }

  /** @param {Placed[]} row */
  #including(row) {
    const { area, glyphs, whole } = this.framing;
    const [first, last] = [row[0], row[row.length - 1]];
    const { top, below } = glyphs.size(first.id);
    const left = this.project(first).x - glyphs.size(first.id).left * this.scale;
    const window = row.length === 1 ? glyphs.windowRoom : 0;
    const right = this.project(last).x + (glyphs.size(last.id).right + window) * this.scale;
    const { y } = this.project(first);
    const bottom = y + (below + (whole ? 0 : glyphs.pillRoom)) * this.scale;
    const dx = shift(left, right, area.left, area.right);
    return this.panned(dx, shift(y - (top + 6) * this.scale, bottom, area.top, area.bottom + 10));
  }

  /**
   * @param {Camera} other
   * @param {number} progress from 0 to 1
   */
  towards(other, progress) {
    const mix = (/** @type {"x" | "y" | "scale"} */ key) => this[key] + (other[key] - this[key]) * progress;
    return new Camera(other.framing, mix("x"), mix("y"), mix("scale"));
  }
}

/**
 * The least move that brings start..end within least..most, or none if it cannot fit.
 * @param {number} start
 * @param {number} end
 * @param {number} least
 * @param {number} most
 */
function shift(start, end, least, most) {
  return end - start > most - least + 1 ? 0 : clamp(0, least - start, most - end);
}
