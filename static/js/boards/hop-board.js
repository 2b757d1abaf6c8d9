/** The board to play on, for a move that is entered a hop at a time, and for a roll of the dice. */

import { button, hasFocus, html } from "../dom.js";
import { areFiddly, targetButton, targetLayer } from "./targets.js";

/** @import { Boards } from "./board.js" */

/**
 * @param {HTMLElement} container
 * @param {Boards} boards
 * @param {Position} position
 * @param {Changes} lastMove
 * @param {(label: string) => void} play
 */
export function showHopBoard(container, boards, { board, stages, position }, lastMove, play) {
  const size = { width: boards.cellWidth, height: 1 };
  const isFiddly = areFiddly(boards, [size]);

  /**
   * @param {number[]} taken the stages so far
   * @param {number} [picked] the cell of the piece that is to hop
   */
  function show(taken, picked) {
    const { changes, hops, move } = stages[taken[taken.length - 1]];
    const cells = Object.assign([...board.cells], Object.fromEntries(changes));
    /** @param {(typeof hops)[0]} hop */
    const take = ({ stage, target }) => {
      const next = stages[stage];
      show([...taken, stage], next.hops.every(({ source }) => source === target) ? target : undefined);
      if (next.move) play(next.move);
    };
    /** @type {(word: string, cell: number, action: () => void) => HTMLElement} */
    const spot = (word, cell, action) => {
      const [x, y] = [(cell % board.columns) * size.width, Math.floor(cell / board.columns)];
      return targetButton(
        boards,
        { name: `${word} ${boards.view.cellName(cell, cells)}`, x, y, ...size },
        isFiddly,
        action,
      );
    };

    const onward = hops.filter(({ source }) => source === picked);
    const landings = onward.map((hop) => spot("To", hop.target, () => take(hop)));
    for (const landing of landings) landing.classList.add("next");
    const pieces = [...new Set(hops.map(({ source }) => source))]
      .filter((cell) => !onward.some(({ target }) => target === cell))
      .map((cell) => {
        const piece = spot("From", cell, () => show(taken, cell === picked ? undefined : cell));
        piece.ariaPressed = String(cell === picked);
        return piece;
      });
    const layer = targetLayer(boards);
    layer.append(...landings, ...pieces);
    const buttons = [
      ...(isFiddly ? hops.map((hop) => button(hop.label, () => take(hop))) : []),
      ...(move && taken.length === 1 ? [button(move, () => play(move))] : []),
      ...(taken.length > 1 ? [button("Take back", () => show(taken.slice(0, -1)))] : []),
    ];
    const parts = [
      html(
        "div",
        { class: "playable" },
        boards.framed(position, cells, taken.length > 1 ? changes : lastMove),
        layer,
      ),
      ...(buttons.length ? [html("div", { class: "actions moves" }, ...buttons)] : []),
    ];
    for (const part of parts) part.addEventListener("keydown", ({ key }) => key === "Escape" && show([0]));
    replace(container, parts);
  }
  show([0]);
}

/**
 * @param {HTMLElement} container
 * @param {Boards} boards
 * @param {Position} position
 * @param {Changes} lastMove
 * @param {(label: string | undefined) => void} play with no label, the dice decide
 */
export function showDiceBoard(container, boards, { board, moves, position }, lastMove, play) {
  const choice = html(
    "select",
    { "aria-label": "Choose the roll" },
    new Option("or choose…", ""),
    ...moves.map(({ label }) => new Option(label)),
  );
  // Arrow keys change a closed menu's value, so choosing only arms the button.
  const roll = button("Roll", () => play(choice.value || undefined), "primary");
  choice.addEventListener("change", () => {
    roll.textContent = `Roll ${choice.value}`.trim();
  });
  replace(container, [
    html("div", { class: "playable" }, boards.framed(position, board.cells, lastMove)),
    html("div", { class: "actions moves" }, roll, choice),
  ]);
}

/**
 * The new buttons take the focus before the old ones go.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} parts
 */
function replace(container, parts) {
  const [old, hadFocus] = [[...container.children], hasFocus(container)];
  container.append(...parts);
  const [first] = parts
    .flatMap((part) => [...part.querySelectorAll("button")])
    .filter(({ tabIndex }) => tabIndex >= 0);
  if (hadFocus) first?.focus({ preventScroll: true });
  for (const element of old) element.remove();
}
