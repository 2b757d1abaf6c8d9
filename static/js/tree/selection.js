/** Choosing a node by tap or key, and what can be done with it: go to its visit, fold it, or unfold it. */

import { Details } from "./details.js";

export class Selection {
  /** @param {import("./stage.js").TreeStage} stage */
  constructor(stage) {
    this.stage = stage;
    this.details = new Details({
      close: () => stage.select(undefined),
      visit: () => this.#visit(stage.view?.selected),
      fold: () => this.#toggleFold(stage.view?.selected),
    });
  }

  /** @param {Element} target */
  tap(target) {
    const id = target.closest("[data-node]")?.getAttribute("data-node");
    const node = id ? Number(id) : undefined;
    if (target.closest(".pill")) {
      this.#toggleFold(node);
    } else if (!this.stage.mode?.tap(target, node)) {
      this.stage.select(node);
    }
  }

  /** @param {string} key Enter, or an arrow */
  press(key) {
    const { view } = this.stage;
    if (!view) return;
    const from = view.selected;
    if (key === "Enter") return this.#visit(from);
    if (from === undefined) return this.stage.select(view.scene.focus);
    const { nodes, drawn } = view.model;
    const parent = nodes[from].parent ?? 0;
    const siblings = from ? drawn[parent] : [0];
    const index = siblings.indexOf(from);
    const to = {
      ArrowUp: parent,
      ArrowDown: drawn[from][0],
      ArrowLeft: siblings[index - 1],
      ArrowRight: siblings[index + 1],
    }[key];
    if (to !== undefined && view.scene.exists(to)) this.stage.select(to);
  }

  /** @param {number | undefined} node */
  #visit(node) {
    const { view, timeline } = this.stage;
    const step = node === undefined ? undefined : view?.story.visitOf(node);
    if (step !== undefined && timeline) this.stage.jump(timeline.positionOf(step));
  }

  /** @param {number | undefined} node */
  #toggleFold(node) {
    const { view, player } = this.stage;
    if (!view || node === undefined) return;
    if (view.model.nodes[node].folded) return player.unfold(view.model.pathTo(node));
    view.folds.set(node, view.foldedBelow(view.layout.byId.get(node)) > 0);
    view.refresh(true, node);
    this.details.show(view);
  }
}
