/** The current step drawn in full for a picture, however little of it the stage has room for. */

import { Refusal } from "../api.js";
import { html } from "../dom.js";
import { Camera } from "./camera.js";
import { Painter } from "./painter.js";
import { ALL_ROWS } from "./rows.js";

/** @import { Layout } from "./layout.js" */
/** @import { TreeView } from "./view.js" */

/** In pixels. A tree that would be wider than the first keeps the folds that it has on the page. */
const WIDEST_UNFOLDED = 12_000;
const WIDEST = 60_000;
/** Room for the rows' labels, a title, and α and β. */
const MARGIN = { left: 90, right: 130, top: 70, bottom: 50 };
const NARROWEST = 600;

/**
 * @template T
 * @param {TreeView} view
 * @param {(drawing: HTMLElement) => T} use called while the drawing is in the page, and so has its styles
 */
export function withPortrait(view, use) {
  const { scene, folds } = view;
  const framing = { ...view.framing, scale: 1, area: { ...view.framing.area, left: MARGIN.left } };
  const atOrigin = new Camera(framing, 0, 0);
  const unfolded = folds.opened().layout(framing, scene, undefined);
  const layout = extent(unfolded, atOrigin).width <= WIDEST_UNFOLDED ? unfolded : view.layout;
  const { left, top, ...tree } = extent(layout, atOrigin);
  if (tree.width > WIDEST)
    throw new Refusal({ msg: "This tree is too wide for a picture. Fold some of it first.", loc: [] });
  const needed = tree.width + MARGIN.left + MARGIN.right;
  const [width, height] = [Math.max(NARROWEST, needed), tree.height + MARGIN.top + MARGIN.bottom].map(
    Math.ceil,
  );

  const painter = new Painter();
  painter.stage = { left: 0, top: 0, right: width, bottom: height };
  painter.paint({
    layout,
    camera: atOrigin.panned(MARGIN.left + (width - needed) / 2 - left, MARGIN.top - top),
    scene,
    selected: undefined,
    placeOf: ({ x, depth }) => ({ x, depth, size: 1 }),
    rows: ALL_ROWS,
    foldedBelow: (node) => view.foldedBelow(node),
  });
  const drawing = html("div", { class: "drawing" }, painter.element);
  Object.assign(drawing.style, { width: `${width}px`, height: `${height}px` });
  view.container.after(drawing);
  try {
    return use(drawing);
  } finally {
    drawing.remove();
  }
}

/**
 * @param {Layout} layout
 * @param {Camera} camera
 */
function extent({ byId }, camera) {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const node of byId.values()) {
    const [{ x, y }, size] = [camera.project(node), camera.framing.glyphs.size(node.id)];
    [left, right] = [Math.min(left, x - size.left), Math.max(right, x + size.right)];
    [top, bottom] = [Math.min(top, y - size.top), Math.max(bottom, y + size.below)];
  }
  return { left, top, width: right - left, height: bottom - top };
}
