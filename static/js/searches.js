/** Runs a page's searches, of which only the latest counts, and knows whether the drawing is of that one. */

import { Failure } from "./api.js";
import { byId } from "./page.js";
import { untilAnswered } from "./views/failure.js";

const TYPING_MILLISECONDS = 200;
const PATIENCE_MILLISECONDS = 500;

export class Searches {
  isCurrent = false;
  #player;
  #progress;
  #wanted = new AbortController();
  /** @type {(() => void)[] | undefined} while a search is due or running, those who wait for its end */
  #awaiting;
  #typingTimer = 0;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    this.#progress = new Progress(player.stage);
  }

  get awaitsTyping() {
    return this.#typingTimer !== 0;
  }

  /** @param {() => void} search called at the next pause in the typing */
  afterTyping(search) {
    this.stop();
    this.#typingTimer = setTimeout(search, TYPING_MILLISECONDS);
  }

  /**
   * Gives nothing if the search is stopped first.
   * @param {Content} content
   */
  load(content) {
    return untilAnswered(async () => {
      this.#progress.begin();
      const outcome = await this.#player.load(content);
      if (outcome instanceof Failure) this.#progress.end(false);
      return outcome;
    }, this.#wanted.signal);
  }

  /** Give up the search that is due or running, as another is to follow. */
  stop() {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = 0;
    this.#player.cancel();
    this.#wanted.abort();
    this.#wanted = new AbortController();
    this.isCurrent = false;
    this.#awaiting ??= [];
  }

  /** @param {boolean} isCurrent whether the drawing matches the request */
  settle(isCurrent) {
    this.isCurrent = isCurrent;
    this.#progress.end(isCurrent);
    for (const resume of this.#awaiting ?? []) resume();
    this.#awaiting = undefined;
  }

  async settled() {
    while (this.#awaiting) await new Promise((resolve) => this.#awaiting?.push(() => resolve(undefined)));
  }
}

/** Says on the stage that a search is taking a while, or that the drawing is out of date. */
class Progress {
  #timer = 0;

  /** @param {import("./player/stage.js").Stage} stage */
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
