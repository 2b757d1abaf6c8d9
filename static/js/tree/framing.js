/** Decides how a tree is shown on a stage of a given size: whole if that is readable, or else folded. */

import { Glyphs } from "./glyphs.js";
import { layOut } from "./layout.js";

/** @import { TreeModel } from "./model.js" */

/**
 * @typedef {object} Framing
 * @property {boolean} whole whether every node is shown
 * @property {Glyphs} glyphs
 * @property {{siblings: number, cousins: number}} gaps
 * @property {number} scale of the nodes
 * @property {number} stretch of the distances across
 * @property {number} pitch the distance between rows, before scaling
 * @property {number} x of the root, on the stage
 * @property {number} y
 * @property {import("./chips.js").Box} area of the stage that nodes may use
 */

const MOST_NODES_WHOLE = 300;
const MOST_NODES_OPEN = 2000;
const SMALLEST_SCALE = 0.62;
const TOUCHABLE_SCALE = 0.8;
const LARGEST_SCALE = 1.3;
const ROWS_IN_VIEW = 4;
const BOARDS_IN_VIEW = 9;
/** The height of the move written above a board. */
export const MOVE_LABEL = 20;
const ROW_LABELS = 62;
const ROOMY = { siblings: 5, cousins: 12 };
const TIGHT = { siblings: 2, cousins: 7 };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {TreeModel} model
 * @param {Story} story
 * @param {number} width
 * @param {number} height
 * @returns {Framing}
 */
export function frame(model, story, width, height) {
  const Shapes = story.Glyphs ?? Glyphs;
  const usual = model.boards?.glyphs(model, story) ?? new Shapes(model, story);
  const narrow = width < 600;
  const labels = narrow ? 6 : ROW_LABELS;
  const area = {
    left: labels,
    top: 34,
    right: width - (narrow ? 6 : 14),
    bottom: height - (model.trace.board && !narrow ? 12 : 28),
  };
  const isPart = model.trace.part && model.trace.board;
  if (model.nodes.length > (story.staysOpen ? MOST_NODES_OPEN : MOST_NODES_WHOLE) || story.grows || isPart)
    return folded(usual, area);

  // Values should be drawn at full size. Give up spacing, then the row labels, then wide triangles.
  const leaves = model.children.filter((children) => children.length === 0).length;
  const groups = new Set(model.nodes.filter((node) => node.terminal).map((node) => node.parent)).size;
  const fullWidth = { ...area, left: 4, right: width - 4 };
  /** @param {import("./chips.js").Box} box */
  const slot = (box) =>
    Math.max(24, (box.right - box.left - groups * TIGHT.cousins) / leaves - TIGHT.siblings);
  /** @type {(slot: number, triangle?: number) => Glyphs} */
  const squeezed = (...widths) => (model.boards ? usual : new Shapes(model, story, ...widths));
  const attempts = [
    () => whole(usual, ROOMY, area),
    () => whole(squeezed(Math.max(29, slot(area))), TIGHT, area),
    () => whole(squeezed(slot(fullWidth)), TIGHT, fullWidth),
    () => whole(squeezed(Math.min(30, slot(fullWidth)), 36), TIGHT, fullWidth),
  ];
  let best = attempts[0]();
  for (const attempt of attempts.slice(1)) {
    if (best.scale >= 1) break;
    const next = attempt();
    if (next.scale >= 1 || next.scale > best.scale + 0.02) best = next;
  }
  if (story.staysOpen && best.scale < TOUCHABLE_SCALE) {
    const wide = whole(usual, TIGHT, { ...area, right: Number.MAX_SAFE_INTEGER });
    const scale = Math.min(wide.scale, 1);
    return { ...wide, scale, pitch: (wide.pitch * wide.scale) / scale, stretch: 1, x: width / 2, area };
  }
  return best.scale >= (model.trace.board ? 0.85 : SMALLEST_SCALE) ? best : folded(usual, area);
}

/**
 * @param {Glyphs} glyphs
 * @param {Framing["gaps"]} gaps
 * @param {Framing["area"]} area
 * @returns {Framing}
 */
function whole(glyphs, gaps, area) {
  const { model } = glyphs;
  const { root } = layOut((id) => model.drawn[id], reachOf(glyphs), gaps);
  const sizes = model.nodes.map(({ id }) => glyphs.size(id));
  const top = glyphs.size(0).top + 6;
  const below = Math.max(...sizes.map((size) => size.below));
  const labelled = model.nodes.some((node) => glyphs.edgeText(node));
  const row = Math.max(...sizes.map((size) => size.top + size.below)) + (labelled ? 26 : 12);
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const across = root.left + root.right;
  const scale = Math.min(
    width / across,
    height / (root.height * row + top + below),
    LARGEST_SCALE * magnified(area),
  );
  const stretch = clamp((width - 60) / (across * scale), 1, 2.4);
  const pitch = Math.min((height / scale - top - below) / Math.max(1, root.height), row + 75);
  const x = (area.left + area.right + (root.left - root.right) * scale * stretch) / 2;
  const y = area.top + (height + (top - below - root.height * pitch) * scale) / 2;
  return { whole: true, glyphs, gaps, scale, stretch, pitch, x, y, area };
}

/**
 * One scale serves the whole search, so that the picture does not pulse from step to step.
 * @param {Glyphs} glyphs
 * @param {Framing["area"]} area
 * @returns {Framing}
 */
function folded(glyphs, area) {
  const { model } = glyphs;
  const size = glyphs.size(0);
  const widest = model.children.reduce((most, children) => Math.max(most, children.length), 1);
  const inRow = glyphs.board ? Math.min(widest, BOARDS_IN_VIEW) : widest;
  const across = inRow * (size.left + size.right + ROOMY.siblings) + glyphs.windowRoom;
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const label = glyphs.board?.labelled ? MOVE_LABEL : 0;
  const row = size.top + size.below + glyphs.pillRoom + (label ? label + 19 : 25);
  const smallest = glyphs.board?.smallest ?? SMALLEST_SCALE;
  const showing = (/** @type {number} */ rows) => height / (Math.min(model.height + 1, rows) * row - 19);
  const fitsHeight = showing(ROWS_IN_VIEW) >= smallest ? showing(ROWS_IN_VIEW) : showing(ROWS_IN_VIEW - 1);
  // A row that is too wide in any case may as well be readable.
  const scale = clamp(
    Math.min(across > 3 * width ? magnified(area) : width / across, fitsHeight),
    width / across < SMALLEST_SCALE ? smallest : Math.min(smallest, width / across),
    1.15 * magnified(area),
  );
  // Beside a spine, all of a row may have to fit on one side. MCTS's scores need more room than that leaves.
  const spread = glyphs.board ? (glyphs.story.grows ? 1.3 : 2) : 1;
  const stretch = clamp((width - 60) / (across * scale * spread), 1, 2.1);
  const pitch = clamp((height / scale - row) / Math.max(1, model.height), row, row + 50);
  const [x, y] = [
    (area.left + area.right - glyphs.windowRoom * scale) / 2,
    area.top + (size.top + (label || 6)) * scale,
  ];
  return { whole: false, glyphs, gaps: ROOMY, scale, stretch, pitch, x, y, area };
}

/**
 * @param {Glyphs} glyphs
 * @param {(node: number) => boolean} hasWindow whether to leave room for α and β
 * @param {number} stretch which makes some of that room
 * @returns {(node: number) => [number, number]}
 */
export function reachOf(glyphs, hasWindow = (id) => !glyphs.model.nodes[id].terminal, stretch = 1) {
  return (id) => {
    const { left, right } = glyphs.size(id);
    const window = hasWindow(id) ? (left + right + glyphs.windowRoom) / stretch - left - right : 0;
    return [left, right + Math.max(0, window)];
  };
}

/**
 * A full screen should show the same tree larger, and not the same size with more room around it.
 * @param {Framing["area"]} area
 */
function magnified({ left, right, top, bottom }) {
  return Math.max(1, Math.min((right - left) / 920, (bottom - top) / 440));
}
