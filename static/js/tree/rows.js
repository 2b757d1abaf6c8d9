/** Chooses the rows to draw when a line of play is too deep for the stage. The rest of it is put in words. */

import { Camera } from "./camera.js";
import { LineEnd } from "./ends.js";

/** @import { Placed, Layout } from "./layout.js" */
/** @typedef {{first: number, last: number, top: number}} Rows `top` is where the first one's edges start */

/** @type {Rows} */
export const ALL_ROWS = { first: 0, last: Infinity, top: 0 };
/** The room for edges to fan out below the words. */
const FAN = 16;

export class RowFitter {
  rows = ALL_ROWS;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.above = new LineEnd(container, "above");
    this.below = new LineEnd(container, "below");
  }

  /** For a tree that is shown whole, or that the user has moved. */
  showAll() {
    this.rows = ALL_ROWS;
    this.above.hide();
    this.below.hide();
  }

  /**
   * Turn rows into words, from the root down, until a node and its children fit.
   * @param {Camera} camera
   * @param {Layout} layout
   * @param {Placed} placed
   * @param {Scene} scene
   * @returns {Camera} moved up or down to show those rows
   */
  fit(camera, layout, placed, scene) {
    const { framing, scale, down } = camera;
    const { area, glyphs, y } = framing;
    const { model } = glyphs;
    const { path, principal_variation: moves } = model.trace.result;
    const foot = (glyphs.size(0).below + glyphs.pillRoom) * scale;
    const room = area.bottom + 10 - foot - y;
    const rowsIn = (/** @type {number} */ height) => Math.max(0, Math.floor(height / down + 0.01));
    const headFor = (/** @type {number} */ first) => (first ? this.above.leastHeight(first) + FAN : 0);

    const wanted = placed.depth + Math.min(1, placed.height);
    let first = 0;
    while (first < placed.depth && first + rowsIn(room - headFor(first)) < wanted) first++;
    let last = first + rowsIn(room - headFor(first));
    const line = model.follow(path);
    // The user may have turned the spine elsewhere.
    const followsBest = scene.showsResult && model.boards && layout.byId.get(line[line.length - 1])?.x === 0;
    const goesOn = followsBest && Math.min(last, line.length - 1) < moves.length;
    if (goesOn) {
      const fits = first + rowsIn(room - headFor(first) - this.below.leastHeight(moves.length - last + 1));
      last = Math.min(Math.max(wanted, fits), last, line.length - 1);
    }
    const spare = room - (last - first) * down;

    const ancestors = model.lineTo(placed.id).slice(0, first);
    const { x } = camera.project(layout.byId.get(ancestors.at(-1) ?? 0) ?? layout.root);
    const head = this.above.show(
      ancestors.map((node) => ({ node, name: model.nodes[node].name ?? "", phrases: scene.inBrief(node) })),
      { x, y: area.top },
      goesOn ? 0 : spare - FAN,
    );
    const shift = head && head + FAN;
    const rest = goesOn ? moves.map((name, ply) => ({ node: line[ply + 1], name, phrases: [] })) : [];
    this.below.show(rest.slice(last), { x, y: y + shift + (last - first) * down + foot }, spare - shift);
    this.rows = { first, last, top: area.top + head };
    return new Camera(framing, camera.x, y + shift - first * down, scale);
  }
}
