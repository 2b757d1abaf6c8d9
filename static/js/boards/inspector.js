/** Beside the tree: the current or selected position on a large board, and the story's panels. */

import { html, prefersStillness } from "../dom.js";
import { bestPlay, lookDeeper, rootMoves } from "./outcome.js";

/** @import { TreeModel } from "../tree/model.js" */

const PLAYOUT_MILLISECONDS = 1100;
const BEST_MOVE_MILLISECONDS = 700;

export class Inspector {
  #title = html("p", { class: "hint" });
  #board = html("div", { class: "large-board" });
  #panels = html("div", { class: "panels" });
  #timer = 0;
  element = html(
    "section",
    { class: "inspector", "aria-label": "This position", tabindex: 0, hidden: "" },
    this.#title,
    this.#board,
    this.#panels,
  );

  /** Stop playing moves on the board. */
  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {import("../tree/view.js").TreeView} view
   * @param {import("../timeline.js").Timeline} timeline
   * @param {boolean} canSearch whether there is anything to ask for another search
   */
  show({ model, story, scene, selected }, { event, atEnd }, canSearch) {
    if (!model.boards || this.element.hidden) return;
    this.stop();
    const playout = selected === undefined ? scene.playout : undefined;
    const chosen = atEnd ? model.follow(model.trace.result.path.slice(0, 1)).at(-1) : undefined;
    const node = selected ?? playout?.node ?? chosen ?? scene.focus;
    const line = model.lineTo(node).slice(1);
    const title = titleAfter(line.map((id) => model.nodes[id].move ?? ""));
    this.#title.textContent = playout?.changes.length ? `${title}: playout` : title;
    const deeper = canSearch ? lookDeeper(model.trace) : [];
    const panels = scene.panels?.() ?? [];
    this.#panels.replaceChildren(
      ...(atEnd ? [...this.#bestPlay(model), ...deeper, ...panels, ...rootMoves(model, story)] : panels),
    );

    const moves = playout?.changes ?? [];
    /** @param {number} played how many of the playout's moves to show */
    const draw = (played) => {
      this.#draw(model, node, title, moves.slice(0, played));
      if (played < moves.length)
        this.#timer = setTimeout(draw, Math.min(200, PLAYOUT_MILLISECONDS / moves.length), played + 1);
    };
    draw(event?.type === "rollout" && !prefersStillness() ? 0 : moves.length);
  }

  /** @param {TreeModel} model */
  #bestPlay(model) {
    const { best_play: changes, result } = model.trace;
    const moves = result.principal_variation;
    if (!changes?.length) return [];
    /** @param {number} played */
    const show = (played) => {
      this.stop();
      this.#title.textContent = titleAfter(moves.slice(0, played));
      this.#draw(model, 0, this.#title.textContent, changes.slice(0, played));
      for (const [index, each] of buttons.entries()) each.ariaPressed = String(index + 1 === played);
    };
    const playFrom = (played = 0) => {
      show(played);
      if (played < moves.length) this.#timer = setTimeout(playFrom, BEST_MOVE_MILLISECONDS, played + 1);
    };
    const { buttons, element } = bestPlay(moves, show, () => playFrom());
    return [element];
  }

  /**
   * @param {TreeModel} model
   * @param {number} node
   * @param {string} title
   * @param {Changes[]} moves played on from the node, and numbered on the board
   */
  #draw(model, node, title, moves) {
    const cells = model.cellsAt(node);
    /** @type {Map<number, number>} */
    const numbers = new Map();
    moves.forEach((changes, index) => {
      for (const [cell, piece] of changes) {
        cells[cell] = piece;
        if (piece) numbers.set(cell, index + 1);
        else numbers.delete(cell);
      }
    });
    const last = moves.at(-1) ?? model.nodes[node].changes;
    this.#board.replaceChildren(model.boards?.framed(title, cells, last, numbers) ?? "");
  }
}

/** @param {string[]} moves */
function titleAfter(moves) {
  return moves.length ? `After ${moves.length > 4 ? "… " : ""}${moves.slice(-4).join(", ")}` : "The start";
}
