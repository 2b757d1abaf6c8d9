/** The board that the user plays on. */

import { framedBoard } from "../boards/board.js";
import { html } from "../dom.js";

/**
 * @param {HTMLElement} container
 * @param {Position} position
 * @param {(move: string) => void} play
 */
export function showPlayBoard(container, { board, moves, position }, play) {
  const focused = [...container.querySelectorAll("button")].findIndex((button) => button.matches(":focus"));
  const buttons = board.cells.map((piece, cell) => {
    const move = moves.find(({ changes }) => changes[0][0] === cell);
    const name = move ? `Play ${move.name}` : `Cell ${cell + 1}: ${piece || "empty"}`;
    const button = html(
      "button",
      { type: "button", "aria-label": name, "aria-disabled": String(!move) },
      move?.label ?? "",
    );
    if (move) button.addEventListener("click", () => play(move.label));
    return button;
  });
  const cells = html("div", { class: "cells" }, ...buttons);
  cells.style.gridTemplateColumns = `repeat(${board.columns}, 1fr)`;
  container.replaceChildren(framedBoard(position, board), cells);
  buttons[focused]?.focus();
}
