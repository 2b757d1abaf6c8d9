/** Says on the stage that a search is taking a while, or that the drawing is out of date. */

import { byId } from "../page.js";

const PATIENCE_MILLISECONDS = 500;

export class Progress {
  #timer = 0;

  /** @param {import("../player/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    stage.element.append(byId("stale"), byId("busy"));
  }

  begin() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      byId("busy").hidden = false;
      byId("stale").hidden = true;
    }, PATIENCE_MILLISECONDS);
  }

  /** @param {boolean} isCurrent whether the drawing matches the request */
  end(isCurrent) {
    clearTimeout(this.#timer);
    byId("busy").hidden = true;
    byId("stale").hidden = isCurrent || !this.stage.timeline;
    this.stage.element.classList.toggle("stale", !isCurrent);
  }
}
