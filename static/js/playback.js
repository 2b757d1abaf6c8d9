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
   * Fetch the scripts that this trace needs, and leave the page as it is until the result is called.
   * @param {Trace} trace
   * @param {RivalTrace} [_rival] a second run, to play beside it
   * @param {Turn} [_seat] the player whom boards face
   * @returns {Promise<Show>}
   */
  async prepare(trace, _rival, _seat) {
    throw new Error(`This page cannot draw ${trace.algorithm}`);
  }

  /** @param {number} _step */
  goTo(_step) {}

  /**
   * Where the current step is, in a form that holds for another run of the same search.
   * @returns {Where}
   */
  bookmark() {
    return 0;
  }

  /** @param {number} step */
  jump(step) {
    this.player.jump(step);
  }
}
