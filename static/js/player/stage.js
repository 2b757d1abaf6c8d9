/** The part of a player that draws the trace: a tree, a bandit's arms, or a learner's world. */

import { html } from "../dom.js";

/** @import { Timeline } from "../timeline.js" */

/** A subclass fills `element`, and says how to load a trace and how to show a step. */
export class Stage extends EventTarget {
  /** @type {Timeline | undefined} */
  timeline;
  element = html("section", { class: "stage" });
  /** @type {HTMLElement[]} all that it adds to the player */
  parts = [this.element];
  /** A line of running totals. */
  tally = html("p", { class: "tally" });
  /** @type {Record<string, HTMLElement>} the button that each of its own keys presses */
  keys = {};
  /** @type {HelpText} */
  help = { keys: [] };

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    super();
    this.player = player;
  }

  /**
   * @param {import("./loading.js").Loaded} _loaded
   * @param {Where} _where
   */
  load(_loaded, _where) {}

  /** @param {number} _step */
  goTo(_step) {}

  /**
   * Go to a step, and stop playing.
   * @param {number} step
   */
  jump(step) {
    this.player.transport.jump(step);
  }

  /**
   * Where the current step is, in a form that holds for another run of the same search.
   * @returns {Where}
   */
  bookmark() {
    return 0;
  }

  focus() {
    this.player.transport.buttons.forward.focus();
  }

  destroy() {
    for (const part of this.parts) part.remove();
  }

  /**
   * Bring the rest of the player up to the step that has just been drawn.
   * @param {Timeline} timeline
   * @param {Pacing} pacing
   * @param {Pick<Scene, "tally" | "figure" | "words">} scene
   */
  narrate(timeline, pacing, scene) {
    const { narration, transport, options } = this.player;
    this.tally.textContent = scene.tally;
    narration.show(timeline, pacing, scene);
    transport.update();
    options.onStep?.(transport.step);
  }

  /** @param {string} name of an algorithm or a policy */
  titleOf(name) {
    return this.player.options.titles?.[name] ?? name;
  }
}
