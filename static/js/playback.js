/** What every page's stage has: a timeline, the player that drives it, and the keys. */

import { byId, onClick } from "./dom.js";
import { Player } from "./views/player.js";

/**
 * @typedef {object} PlaybackListeners
 * @property {(step: number) => void} stepped
 * @property {(path: number[]) => void} needsSubtree the trace lacks what is below this node
 */

/** @type {Record<string, string>} Each key presses a button, so that keys and buttons cannot drift apart. */
const BUTTONS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "back",
  PageDown: "forward",
  Home: "first",
  End: "last",
  " ": "play",
  n: "next-mark",
  o: "over",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "fit",
  f: "details-fold",
  Escape: "details-close",
  "?": "help-button",
};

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

/**
 * Whether the focused control has a use of its own for this key.
 * @param {Element} target
 * @param {string} key
 */
function isClaimed(target, key) {
  if (key.startsWith("Page")) return false; // a presentation remote works wherever the focus is
  if (target.matches("select")) return !["ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
  if (target.matches("[type=checkbox]")) return key === " ";
  if (target.matches("textarea, input:not([type=range])")) return true;
  return key === " " && target.matches("button, summary");
}

function listenForKeys() {
  // A button that was clicked lets go of the focus, so that Space plays and does not press it again.
  for (const panel of document.querySelectorAll(".player, .zoom")) {
    panel.addEventListener("click", (event) => {
      if (/** @type {MouseEvent} */ (event).detail)
        /** @type {Element} */ (event.target).closest("button")?.blur();
    });
  }
  document.addEventListener("keydown", (event) => {
    const id = BUTTONS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!id || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.target instanceof Element && isClaimed(event.target, event.key)) return;
    event.preventDefault();
    const button = document.getElementById(id);
    if (!button?.closest("[hidden]")) button?.click();
  });
}
