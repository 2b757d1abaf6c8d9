/** The board that the user plays on. A move takes a click on each of its targets, and perhaps a choice. */

import { button, hasFocus, html } from "../dom.js";
import { areFiddly, targetButton, targetLayer } from "./targets.js";

/**
 * @param {HTMLElement} container
 * @param {import("./board.js").Boards} boards
 * @param {Position} position
 * @param {Changes} lastMove
 * @param {(label: string) => void} play
 */
export function showPlayBoard(container, boards, { board, moves, position }, lastMove, play) {
  const { view } = boards;
  const all = moves.map((move) => ({ move, targets: view.targets(move, board) }));
  const options = all.filter(({ targets }) => targets.length);
  const buttonFor = (/** @type {{move: MoveView}} */ { move }) => button(move.label, () => play(move.label));
  const isFiddly = areFiddly(
    boards,
    all.flatMap(({ targets }) => targets),
  );
  const others = all.filter(({ targets }) => isFiddly || targets.length === 0).map(buttonFor);
  const hadFocus = hasFocus(container);
  const layer = targetLayer(boards);

  /** @param {string} [picked] the name of the first of two targets, once it is clicked */
  function offer(picked) {
    const focused = hasFocus(container) ? document.activeElement?.getAttribute("data-target") : undefined;
    /** @type {Map<string, HTMLButtonElement>} */
    const buttons = new Map();
    for (const { targets } of options) {
      for (const [index, target] of targets.slice(0, targets[0].name === picked ? 2 : 1).entries()) {
        if (buttons.has(target.name)) continue;
        const isLast = index === targets.length - 1;
        const spot = targetButton(boards, target, isFiddly, () => {
          if (isLast) finish(options.filter((option) => namesOf(option.targets) === namesOf(targets)));
          else offer(target.name === picked ? undefined : target.name);
        });
        spot.classList.toggle("next", index > 0);
        if (!isLast) spot.ariaPressed = String(target.name === picked);
        buttons.set(target.name, spot);
      }
    }
    layer.replaceChildren(...buttons.values());
    if (focused) (buttons.get(focused) ?? layer.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** @param {typeof options} matching several only where a pawn promotes */
  function finish(matching) {
    if (matching.length === 1) return play(matching[0].move.label);
    const choices = matching.map(buttonFor);
    layer.append(html("div", { class: "choices" }, ...choices));
    choices[0].focus();
  }

  const old = [...container.children];
  layer.addEventListener("keydown", ({ key }) => key === "Escape" && offer());
  container.append(html("div", { class: "playable" }, boards.framed(position, board.cells, lastMove), layer));
  if (others.length) container.append(html("div", { class: "actions moves" }, ...others));
  // The new buttons take the focus before the old ones go.
  offer();
  for (const element of old) element.remove();
  if (hadFocus && !hasFocus(container))
    (others[0] ?? layer.querySelector("button"))?.focus({ preventScroll: true });
}

/** @param {Target[]} targets */
function namesOf(targets) {
  return targets.map(({ name }) => name).join();
}
