/** The card about the selected node. A page may add controls of its own to `element`. */

import { button, fill, html } from "../dom.js";
import { inFull } from "../format.js";

export class Details {
  #facts = html("div", { "aria-live": "polite" });

  /** @param {Record<"close" | "visit" | "fold", () => void>} actions */
  constructor({ close, visit, fold }) {
    this.close = fill(button("×", close, "close"), { "aria-label": "Close details" });
    this.visit = button("Go to its visit", visit, "visit");
    this.fold = button("", fold);
    this.element = html(
      "section",
      { class: "details", "aria-label": "Selected node", hidden: "" },
      this.close,
      this.#facts,
      html("div", { class: "actions" }, this.visit, this.fold),
    );
  }

  /** @param {import("./view.js").TreeView} view */
  show(view) {
    const { model, story, selected: id } = view;
    this.element.hidden = id === undefined;
    if (id === undefined) return;
    const node = model.nodes[id];
    const role = node.terminal
      ? "leaf"
      : node.type === "chance"
        ? "chance"
        : `${model.playerName(model.sideOf(id))} moves`;
    const facts = story.facts(id);
    if (node.move && !model.trace.board) facts.push(["Move", node.move]);
    if (node.probability !== undefined) facts.push(["Probability", inFull(node.probability)]);
    if (!node.terminal && node.value !== null) facts.push(["Estimate", inFull(node.value)]);

    const card = html(
      "div",
      {},
      html("h2", {}, node.name ? `${node.name} (${role})` : "Leaf"),
      html("dl", {}, ...facts.flatMap(([term, fact]) => [html("dt", {}, term), html("dd", {}, fact)])),
    );
    // Rewriting the same words would make a screen reader say them again.
    if (!card.isEqualNode(this.#facts.firstChild)) this.#facts.replaceChildren(card);

    const placed = view.layout.byId.get(id);
    const isFolded = view.foldedBelow(placed) > 0;
    this.fold.hidden = !isFolded && !placed?.children.length;
    this.fold.textContent = isFolded ? "Unfold" : "Fold";
    this.visit.hidden = story.visitOf(id) === undefined;
  }
}
