/** What a game's last step shows beside the tree: the line of best play, and each of the root's moves. */

import { button, fill, html } from "../dom.js";
import { changing, table } from "../views/facts.js";

/** @import { TreeModel } from "../tree/model.js" */

/** Each step up in a budget of nodes or iterations. */
const LONGER = 4;

/**
 * @param {string[]} moves
 * @param {(played: number) => void} show the position after this many of them
 * @param {() => void} playThrough
 */
export function bestPlay(moves, show, playThrough) {
  const buttons = moves.map((move, index) =>
    fill(
      button(move, () => show(index + 1)),
      { "aria-label": `Best play, ply ${index + 1}: ${move}` },
    ),
  );
  const play = fill(button("▶", playThrough), { "aria-label": "Run through best play" });
  const group = { class: "best-play", role: "group", "aria-label": "Best play" };
  return { buttons, element: html("div", group, html("span", {}, "Best play"), ...buttons, play) };
}

/**
 * @param {TreeModel} model
 * @param {Story} story
 */
export function rootMoves(model, story) {
  const [, best] = model.follow(model.trace.result.path);
  const others = model.drawn[0].filter((node) => node !== best);
  const isChance = model.nodes[0].type === "chance";
  if (!isChance) others.sort((a, b) => story.known(b).merit - story.known(a).merit);
  const moves = best === undefined ? others : [best, ...others];
  const rows = moves.map((node) => [model.nodes[node].move ?? "", story.known(node).words]);
  const whose = model.trace.form && moves.length ? ` for ${model.playerName(model.sideOf(moves[0]))}` : "";
  const what = model.trace.result.iterations ? "Visits × mean" : `Value${whose}`;
  const [title, heading] = isChance
    ? ["Chance’s outcomes", "Outcome"]
    : [`${model.playerName(model.sideOf(0))}’s moves`, "Move"];
  return rows.length ? [table(title, [heading, what], rows, best === undefined ? -1 : 0)] : [];
}

/**
 * An offer to search further, unless the result is already proved.
 * @param {Trace} trace
 */
export function lookDeeper({ result: { forced, depth, deepening, iterations, move }, nodes }) {
  const hasDice = nodes.some(({ type }) => type === "chance");
  /** @type {(words: string, fields: ApiRequest) => HTMLElement[]} */
  const offer = (words, fields) => [
    html("p", { class: "hint" }, `${words} `, changing("Look deeper", fields)),
  ];
  if (forced || (move === null && nodes[0].type !== "chance")) return [];
  if (iterations) return offer("A sample can miss a threat.", { iterations: iterations * LONGER });
  if (depth === undefined) return [];
  const words = `This saw ${depth} ${depth === 1 ? "ply" : "plies"} ahead: a ply is one player’s move${hasDice ? " or roll" : ""}.`;
  return offer(
    words,
    deepening?.unfinished ? { budget: deepening.nodes * LONGER } : { depth: depth + (hasDice ? 2 : 1) },
  );
}
