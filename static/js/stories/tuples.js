/** How maxⁿ looks: minimax's story, with a tuple of utilities for each value. */

import { TupleGlyphs } from "../tree/tuple-glyphs.js";
import { DepthFirstStory } from "./depth-first.js";

export class TupleStory extends DepthFirstStory {
  Glyphs = TupleGlyphs;

  /** @type {DepthFirstStory["written"]} */
  written({ utilities = [] }, write) {
    return utilities.map(write).join(",");
  }

  /**
   * Until its last child is read, all that a node has proved is its mover's own place.
   * @type {DepthFirstStory["labelOf"]}
   */
  labelOf(event, write) {
    if (event.low === event.high) return this.written(event, write);
    const { type, player } = this.model.nodes[event.node];
    const places = (event.utilities ?? []).map((_, place) =>
      place === player ? `≥${write(event.low)}` : "?",
    );
    return type === "chance" ? "" : places.join(",");
  }

  /** @returns {Scene} */
  scene() {
    const scene = super.scene();
    const { event } = this.timeline;
    const { write } = this.model;
    const isOpen = event?.type === "update" && event.low !== event.high;
    scene.chips = isOpen
      ? [{ node: event.node, phrases: [{ text: `so far ${this.written(event, write)}` }] }]
      : [];
    if (scene.journey && event?.type === "update" && event.kind === "exact")
      scene.journey.phrases = [{ text: this.written({ utilities: event.offered }, write) }];
    return scene;
  }
}
