/** The board that the user plays on. A move takes one click, or in chess two and perhaps a choice. */

import { framedBoard, shapeOf } from "../boards/board.js";
import { html } from "../dom.js";

/**
 * @param {HTMLElement} container
 * @param {Position} position
 * @param {Changes} lastMove
 * @param {(move: MoveView) => void} play
 */
export function showPlayBoard(container, { game, board, moves, position }, lastMove, play) {
  const { style, across, down } = shapeOf(board);
  const options = moves.map((move) => ({ move, targets: style.targets(move, board) }));
  const layer = html("div", { class: "targets" });

  /** @param {string} [picked] the name of the first of two targets, once it is clicked */
  function offer(picked) {
    const hadFocus = container.contains(document.activeElement)
      ? document.activeElement?.ariaLabel
      : undefined;
    /** @type {Map<string, HTMLButtonElement>} */
    const buttons = new Map();
    for (const { targets } of options) {
      for (const [index, target] of targets.slice(0, targets[0].name === picked ? 2 : 1).entries()) {
        if (buttons.has(target.name)) continue;
        const button = html("button", { type: "button", "aria-label": target.name }, target.text ?? "");
        const box = {
          left: target.x / across,
          top: target.y / down,
          width: target.width / across,
          height: target.height / down,
        };
        for (const [side, share] of Object.entries(box)) button.style.setProperty(side, `${share * 100}%`);
        button.classList.toggle("next", index > 0);
        if (index < targets.length - 1) button.ariaPressed = String(target.name === picked);
        button.addEventListener("click", () => {
          if (index < targets.length - 1) offer(target.name === picked ? undefined : target.name);
          else
            finish(options.filter((option) => String(namesOf(option.targets)) === String(namesOf(targets))));
        });
        buttons.set(target.name, button);
      }
    }
    layer.replaceChildren(...buttons.values());
    if (hadFocus) (buttons.get(hadFocus) ?? layer.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** @param {typeof options} matching several only where a pawn promotes */
  function finish(matching) {
    if (matching.length === 1) return play(matching[0].move);
    const choices = matching.map(({ move }) => {
      const button = html("button", { type: "button" }, move.label);
      button.addEventListener("click", () => play(move));
      return button;
    });
    layer.append(html("div", { class: "choices" }, ...choices));
    choices[0].focus();
  }

  container.dataset.game = game;
  const old = [...container.children];
  const picture = framedBoard(position, board, board.cells, lastMove);
  layer.style.inset = picture.dataset.inset ?? "";
  layer.addEventListener("keydown", ({ key }) => key === "Escape" && offer());
  container.append(picture, layer);
  offer();
  for (const element of old) element.remove();
}

/** @param {{name: string}[]} targets */
function namesOf(targets) {
  return targets.map(({ name }) => name);
}
