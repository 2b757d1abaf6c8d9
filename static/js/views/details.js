/** The card about the selected node. */

import { byId, html } from "../dom.js";
import { show } from "../format.js";

/**
 * @param {import("../tree/view.js").TreeView | undefined} view
 */
export function showDetails(view) {
  const id = view?.selected;
  byId("details").hidden = id === undefined;
  if (!view || id === undefined) return;
  const { model, story } = view;
  const node = model.nodes[id];
  const role = node.terminal
    ? "leaf"
    : node.type === "chance"
      ? "chance"
      : `${model.playerName(node.type)} moves`;
  const facts = story.facts(id);
  if (node.move && !model.trace.board) facts.push(["Move", node.move]);
  if (node.probability !== undefined) facts.push(["Probability", show(node.probability)]);
  if (!node.terminal && node.value !== null) facts.push(["Estimate", show(node.value)]);

  const card = html(
    "div",
    {},
    html("h2", {}, node.name ? `${node.name} (${role})` : "Leaf"),
    html("dl", {}, ...facts.flatMap(([term, fact]) => [html("dt", {}, term), html("dd", {}, fact)])),
  );
  // Rewriting the same words would make a screen reader say them again.
  if (card.textContent !== byId("details-facts").textContent) byId("details-facts").replaceChildren(card);

  const placed = view.layout.byId.get(id);
  const isFolded = view.foldedBelow(placed) > 0;
  byId("details-fold").hidden = !isFolded && !placed?.children.length;
  byId("details-fold").textContent = isFolded ? "Unfold" : "Fold";
  byId("details-visit").hidden = story.visitOf(id) === undefined;
}
