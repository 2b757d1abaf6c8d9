/** "Start again", and the way back from it. */

import { button, html } from "../dom.js";

/** @import { Saved } from "./saved.js" */

const AT_RISK = "This browser is not saving your work. Keep this page open.";

export class Restart {
  #saved;
  #changed;
  #again = button("Start again", () => this.#act((saved) => saved.startAgain()));
  #back = button("Bring it back", () => this.#act((saved) => saved.bringBack()));
  #warning = html("p", { class: "hint" }, AT_RISK);
  element = html("div", {}, html("div", { class: "actions" }, this.#again, this.#back), this.#warning);

  /**
   * @param {() => Saved<any>} saved gives the work on the current exercise
   * @param {() => void} changed
   */
  constructor(saved, changed) {
    this.#saved = saved;
    this.#changed = changed;
    this.element.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "z" || !saved().hasPrevious) return;
      event.stopPropagation(); // or the page would undo the last change to the tree
      this.#back.click();
    });
  }

  /** The element, brought up to date. */
  show() {
    this.#back.hidden = !this.#saved().hasPrevious;
    this.#warning.hidden = !this.#saved().isAtRisk;
    return this.element;
  }

  /** @param {(saved: Saved<any>) => void} act */
  #act(act) {
    act(this.#saved());
    this.#changed();
    this.#again.focus({ preventScroll: true });
  }
}
