/** Undo and redo for the tree, however it was changed: typed, edited, generated or opened. */

import { byId, onClick } from "../page.js";
import { END } from "../workbench.js";

const MOST_KEPT = 200;

export class History {
  /** @type {ApiRequest[]} */
  #requests = [];
  #index = -1;

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    onClick("undo", () => this.#move(-1));
    onClick("redo", () => this.#move(1));
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      if (event.target instanceof HTMLInputElement && event.target.type === "text") return;
      event.preventDefault();
      this.#move(key === "y" || event.shiftKey ? 1 : -1);
    });
  }

  /** Call whenever the request may have changed. */
  record() {
    const request = { ...this.workbench.request };
    if (this.#index < 0 || request.tree !== this.#requests[this.#index].tree) {
      this.#requests = this.#requests.slice(0, this.#index + 1).slice(-MOST_KEPT);
      this.#index = this.#requests.length;
    }
    this.#requests[this.#index] = request;
    byId("undo").classList.toggle("spent", this.#index === 0);
    byId("redo").classList.toggle("spent", this.#index === this.#requests.length - 1);
  }

  /** @param {number} by */
  #move(by) {
    this.record(); // there may be typing that has not been sent yet
    const request = this.#requests[this.#index + by];
    if (!request) return;
    this.#index += by;
    this.workbench.open({ ...request }, this.workbench.stage.timeline?.atEnd ? END : 0, true);
  }
}
