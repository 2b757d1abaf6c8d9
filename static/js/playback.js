/** What every page's stage has: a timeline, the player that drives it, and the keys. */

import { byId, onClick } from "./dom.js";
import { listenForKeys } from "./views/keys.js";
import { Player } from "./views/player.js";

/**
 * @typedef {object} PlaybackListeners
 * @property {(step: number) => void} stepped
 * @property {(path: number[]) => void} needsSubtree the trace lacks what is below this node
 */

/** A subclass says how to load a trace and how to show a step. */
export class Playback extends EventTarget {
  /** @type {import("./timeline.js").Timeline | undefined} */
  timeline;
  player = new Player((step) => this.goTo(step));

  /** @param {PlaybackListeners} listeners */
  constructor(listeners) {
    super();
    this.listeners = listeners;
    listenForKeys();
    onClick("help-button", () => byId("help", HTMLDialogElement).showModal());
  }

  /**
   * @param {Trace} _trace
   * @param {number | number[]} _where
   * @param {{trace: Trace, title: string}} [_rival]
   */
  load(_trace, _where, _rival) {}

  /** @param {number} _step */
  goTo(_step) {}

  /**
   * Where the current step is, in a form that holds for another run of the same search.
   * @returns {number | number[]}
   */
  bookmark() {
    return 0;
  }

  /** @param {number} step */
  jump(step) {
    this.player.jump(step);
  }
}
