/** The places to click on a board that is played on. */

import { button, fill, html } from "../dom.js";

/** @import { Boards } from "./board.js" */

const SMALLEST_TARGET = 24;
const BORDERS = 4;

/**
 * Targets that are too small for a finger are left to the mouse, and the same choices get buttons too.
 * @param {Boards} boards
 * @param {{width: number, height: number}[]} targets
 */
export function areFiddly({ view, across, margin }, targets) {
  const cellPixels = (view.playWidth - BORDERS) / (across + margin.left);
  return targets.some(({ width, height }) => Math.min(width, height) * cellPixels < SMALLEST_TARGET);
}

/**
 * What holds the targets, over the board.
 * @param {Boards} boards
 */
export function targetLayer({ across, down, margin }) {
  const layer = html("div", { class: "targets" });
  layer.style.left = `calc(${percent(margin.left, across + margin.left)} + 2px)`;
  layer.style.bottom = `calc(${percent(margin.bottom, down + margin.bottom)} + 2px)`;
  return layer;
}

/**
 * @param {Boards} boards
 * @param {Target} target
 * @param {boolean} isFiddly
 * @param {() => void} action
 */
export function targetButton(boards, target, isFiddly, action) {
  const spot = fill(button(target.text ?? "", action), {
    "aria-label": target.name,
    "data-target": target.name,
    ...(isFiddly ? { "aria-hidden": "true", tabindex: -1 } : {}),
  });
  const { x, y } = boards.facing(target.x + target.width / 2, target.y + target.height / 2);
  Object.assign(spot.style, {
    left: percent(x - target.width / 2, boards.across),
    top: percent(y - target.height / 2, boards.down),
    width: percent(target.width, boards.across),
    height: percent(target.height, boards.down),
  });
  return spot;
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  return `${(part / whole) * 100}%`;
}
