/** The board that the user plays on. A move takes a click on each of its targets, and perhaps a choice. */

import { button, fill, hasFocus, html } from "../dom.js";

const SMALLEST_TARGET = 24;
const BORDERS = 4;

/**
 * @param {HTMLElement} container
 * @param {import("./board.js").Boards} boards
 * @param {Position} position
 * @param {Changes} lastMove
 * @param {(move: MoveView) => void} play
 */
export function showPlayBoard(container, boards, { board, moves, position }, lastMove, play) {
  const { view, across, down, margin } = boards;
  const all = moves.map((move) => ({ move, targets: view.targets(move, board) }));
  const options = all.filter(({ targets }) => targets.length);
  const buttonFor = (/** @type {{move: MoveView}} */ { move }) => button(move.label, () => play(move));
  // Targets that are too small for a finger are left to the mouse, and every move gets a button too.
  const cellPixels = (view.playWidth - BORDERS) / (across + margin.left);
  const isFiddly = all
    .flatMap(({ targets }) => targets)
    .some(({ width, height }) => Math.min(width, height) * cellPixels < SMALLEST_TARGET);
  const others = all.filter(({ targets }) => isFiddly || targets.length === 0).map(buttonFor);
  const hadFocus = hasFocus(container);
  const layer = html("div", { class: "targets" });

  /** @param {string} [picked] the name of the first of two targets, once it is clicked */
  function offer(picked) {
    const focused = hasFocus(container) ? document.activeElement?.getAttribute("data-target") : undefined;
    /** @type {Map<string, HTMLButtonElement>} */
    const buttons = new Map();
    for (const { targets } of options) {
      for (const [index, target] of targets.slice(0, targets[0].name === picked ? 2 : 1).entries()) {
        if (buttons.has(target.name)) continue;
        const isLast = index === targets.length - 1;
        const spot = button(target.text ?? "", () => {
          if (isLast) finish(options.filter((option) => namesOf(option.targets) === namesOf(targets)));
          else offer(target.name === picked ? undefined : target.name);
        });
        fill(spot, {
          "aria-label": target.name,
          "data-target": target.name,
          ...(isFiddly ? { "aria-hidden": "true", tabindex: -1 } : {}),
        });
        spot.classList.toggle("next", index > 0);
        if (!isLast) spot.ariaPressed = String(target.name === picked);
        const { x, y } = boards.facing(target.x + target.width / 2, target.y + target.height / 2);
        Object.assign(spot.style, {
          left: percent(x - target.width / 2, across),
          top: percent(y - target.height / 2, down),
          width: percent(target.width, across),
          height: percent(target.height, down),
        });
        buttons.set(target.name, spot);
      }
    }
    layer.replaceChildren(...buttons.values());
    if (focused) (buttons.get(focused) ?? layer.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** @param {typeof options} matching several only where a pawn promotes */
  function finish(matching) {
    if (matching.length === 1) return play(matching[0].move);
    const choices = matching.map(buttonFor);
    layer.append(html("div", { class: "choices" }, ...choices));
    choices[0].focus();
  }

  const old = [...container.children];
  layer.style.left = `calc(${percent(margin.left, across + margin.left)} + 2px)`;
  layer.style.bottom = `calc(${percent(margin.bottom, down + margin.bottom)} + 2px)`;
  layer.addEventListener("keydown", ({ key }) => key === "Escape" && offer());
  container.style.setProperty("--width", `${view.playWidth}px`);
  container.append(html("div", { class: "playable" }, boards.framed(position, board.cells, lastMove), layer));
  if (others.length) container.append(html("div", { class: "actions moves" }, ...others));
  // The new buttons take the focus before the old ones go.
  offer();
  for (const element of old) element.remove();
  if (hadFocus && !hasFocus(container))
    (others[0] ?? layer.querySelector("button"))?.focus({ preventScroll: true });
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  return `${(part / whole) * 100}%`;
}

/** @param {Target[]} targets */
function namesOf(targets) {
  return targets.map(({ name }) => name).join();
}
