/** Beside the tree: the current or selected position on a large board, and the story's panels. */

import { html, prefersStillness } from "../dom.js";

const PLAYOUT_MILLISECONDS = 1100;

export class Inspector {
  #title = html("p", { class: "hint" });
  #board = html("div", { class: "large-board" });
  #panels = html("div", { class: "panels" });
  #playoutTimer = 0;
  element = html(
    "section",
    { class: "inspector", "aria-label": "This position", tabindex: 0, hidden: "" },
    this.#title,
    this.#board,
    this.#panels,
  );

  /** Stop playing a playout on the board. */
  stop() {
    clearTimeout(this.#playoutTimer);
  }

  /**
   * @param {import("../tree/view.js").TreeView} view
   * @param {import("../timeline.js").Timeline} timeline
   */
  show({ model, scene, selected }, { event, atEnd }) {
    const { boards } = model;
    if (!boards || this.element.hidden) return;
    this.stop();
    const playout = selected === undefined ? scene.playout : undefined;
    const chosen = atEnd ? model.follow(model.trace.result.path.slice(0, 1)).at(-1) : undefined;
    const node = selected ?? playout?.node ?? chosen ?? scene.focus;
    const line = model
      .lineTo(node)
      .slice(1)
      .map((id) => model.nodes[id].move);
    const title = line.length
      ? `After ${line.length > 4 ? "… " : ""}${line.slice(-4).join(", ")}`
      : "The start";
    this.#title.textContent = playout?.changes.length ? `${title}: playout` : title;
    this.#panels.replaceChildren(...(scene.panels?.() ?? []));

    const moves = playout?.changes ?? [];
    /** @param {number} played how many of the playout's moves to show */
    const draw = (played) => {
      const cells = model.cellsAt(node);
      /** @type {Map<number, number>} */
      const numbers = new Map();
      moves.slice(0, played).forEach((changes, index) => {
        for (const [cell, piece] of changes) {
          cells[cell] = piece;
          if (piece) numbers.set(cell, index + 1);
          else numbers.delete(cell);
        }
      });
      const last = moves[played - 1] ?? model.nodes[node].changes;
      this.#board.replaceChildren(boards.framed(title, cells, last, numbers));
      if (played < moves.length)
        this.#playoutTimer = setTimeout(draw, Math.min(200, PLAYOUT_MILLISECONDS / moves.length), played + 1);
    };
    draw(event?.type === "rollout" && !prefersStillness() ? 0 : moves.length);
  }
}
