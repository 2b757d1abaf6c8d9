/** The animated tree: joins layout, camera and painter, and moves smoothly between their states. */

import { prefersStillness } from "../dom.js";
import { Camera } from "./camera.js";
import { drawChip } from "./chips.js";
import { Folds } from "./folds.js";
import { frame } from "./framing.js";
import { Painter } from "./painter.js";
import { RowFitter } from "./rows.js";

/** @import { TreeModel } from "./model.js" */
/** @import { Placed, Layout } from "./layout.js" */

const MOVE_MILLISECONDS = 220;
const TRAVEL_MILLISECONDS = 420;

/** Shows one trace in a container. */
export class TreeView {
  /** @type {number | undefined} */
  selected;
  folds = new Folds();
  #painter = new Painter();
  /** @type {Camera | undefined} set once the user has panned or zoomed */
  #chosenCamera;
  /** @type {{camera: Camera, layout: Layout, since: number} | undefined} where the motion under way began */
  #before;
  #pendingFrame = 0;
  /** @type {Element | undefined} */
  #traveller;
  #fitter;

  /**
   * @param {HTMLElement} container
   * @param {TreeModel} model
   * @param {Story} story
   */
  constructor(container, model, story) {
    this.container = container;
    this.model = model;
    this.story = story;
    container.replaceChildren(this.#painter.element);
    this.#fitter = new RowFitter(container);
    this.framing = this.#measure();
    this.scene = story.scene();
    this.layout = this.folds.layout(this.framing, this.scene, undefined);
    this.camera = new Camera(this.framing);
  }

  #measure() {
    const { clientWidth, clientHeight } = this.container;
    this.#painter.stage = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
    return frame(this.model, this.story, clientWidth, clientHeight);
  }

  /** @param {TreeView} old a view of another part of the same search */
  takeOver(old) {
    const renamed = (/** @type {number} */ node) => this.model.find(old.model.pathTo(node));
    const chosen = old.#chosenCamera;
    this.selected = old.selected === undefined ? undefined : renamed(old.selected);
    this.folds = old.folds.carriedOver(renamed);
    this.#chosenCamera = chosen && new Camera(this.framing, chosen.x, chosen.y, chosen.scale);
  }

  /** End any motion that is under way. */
  stop() {
    cancelAnimationFrame(this.#pendingFrame);
    this.#pendingFrame = 0;
    this.#traveller?.remove();
  }

  resize() {
    const { right, bottom } = this.#painter.stage;
    if (right === this.container.clientWidth && bottom === this.container.clientHeight) return;
    this.framing = this.#measure();
    this.#painter.clear();
    this.#chosenCamera = undefined;
    this.refresh(false);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} smoothly
   * @param {boolean} forwards whether this step follows the one before, so that things should travel
   */
  show(scene, smoothly, forwards) {
    this.scene = scene;
    this.refresh(smoothly);
    if (forwards && scene.journey && !prefersStillness()) this.#travel(scene.journey);
  }

  /**
   * Lay out again, and keep a node in view.
   * @param {boolean} smoothly
   * @param {number} node
   */
  refresh(smoothly, node = this.scene.focus) {
    const lead = node === this.scene.focus ? undefined : node;
    const layout = this.folds.layout(this.framing, this.scene, this.selected, lead);
    const placed = layout.byId.get(node) ?? layout.root;
    const parent = layout.byId.get(this.model.nodes[placed.id].parent ?? -1);
    let camera = (this.#chosenCamera ?? new Camera(this.framing)).revealing(placed, parent);
    if (this.#chosenCamera) this.#chosenCamera = camera;
    if (this.#chosenCamera || this.framing.whole) this.#fitter.showAll();
    else camera = this.#fitter.fit(camera, layout, placed, this.scene);
    const moved = layout !== this.layout || !camera.equals(this.camera);
    const animated = smoothly && moved && !prefersStillness();
    this.#before = animated
      ? { camera: this.camera, layout: this.layout, since: performance.now() }
      : undefined;
    this.layout = layout;
    this.camera = camera;
    this.#paint();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#choose(this.camera.panned(dx, dy));
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} centre by default, the active node
   */
  zoom(factor, centre = this.locate(this.scene.focus)) {
    this.#choose(this.camera.zoomed(factor, centre.x, centre.y, this.layout));
  }

  fit() {
    this.#chosenCamera = this.folds.allOpen ? this.camera.fitting(this.layout) : undefined;
    this.refresh(true);
  }

  /**
   * Where a node is on the stage, once it has stopped moving.
   * @param {number} node
   */
  locate(node) {
    return this.camera.project(this.layout.byId.get(node) ?? this.layout.root);
  }

  /**
   * How many nodes are hidden below this one: Infinity if that would give away what is to come.
   * @param {Placed | undefined} placed
   */
  foldedBelow(placed) {
    if (!placed) return 0;
    const { nodes, children, descendants, trace } = this.model;
    if (placed.children.length) {
      // Only the way to the source of a cut is shown.
      const isPartial = placed.children.length < children[placed.id].length;
      const isSummedUp = this.layout.rests?.some(({ parent }) => parent === placed.id);
      return !this.story.grows && isPartial && !isSummedUp ? Infinity : 0;
    }
    if (!nodes[placed.id].folded && !this.scene.exists(children[placed.id][0])) return 0;
    return trace.board || nodes[placed.id].folded ? Infinity : descendants[placed.id];
  }

  /** @param {Camera} camera */
  #choose(camera) {
    this.camera = this.#chosenCamera = camera;
    this.#before = undefined;
    this.#fitter.showAll();
    this.#paintSoon();
  }

  #paintSoon() {
    this.#pendingFrame ||= requestAnimationFrame(() => {
      this.#pendingFrame = 0;
      this.#paint(true);
    });
  }

  /** @param {boolean} sameStep */
  #paint(sameStep = false) {
    if (!sameStep) this.#traveller?.remove();
    const elapsed = this.#before ? (performance.now() - this.#before.since) / MOVE_MILLISECONDS : 1;
    if (elapsed >= 1) this.#before = undefined;
    const before = this.#before;
    const progress = 1 - (1 - elapsed) ** 2;

    /** @param {Placed} node */
    const placeOf = (node) => {
      if (!before) return { x: node.x, depth: node.depth, size: 1 };
      // A new node grows out of its parent.
      const old = before.layout.byId.get(node.id);
      const start = old ?? before.layout.byId.get(this.model.nodes[node.id].parent ?? 0) ?? node;
      const depth = start.depth + (node.depth - start.depth) * progress;
      return { x: start.x + (node.x - start.x) * progress, depth, size: old ? 1 : progress };
    };
    const camera = before ? before.camera.towards(this.camera, progress) : this.camera;
    const { layout, scene, selected } = this;
    this.#painter.paint({
      layout,
      camera,
      scene,
      selected,
      placeOf,
      rows: this.#fitter.rows,
      foldedBelow: (node) => this.foldedBelow(node),
    });
    if (before) this.#paintSoon();
  }

  /** @param {Journey} journey */
  #travel({ from, to, phrases }) {
    if (!this.layout.byId.has(from) || !this.layout.byId.has(to)) return;
    const [start, end] = [from, to].map((node) => this.locate(node)).map(({ x, y }) => `${x}px ${y}px`);
    const traveller = drawChip(phrases, "traveller", false);
    this.#traveller = traveller;
    this.#painter.element.append(traveller);
    const keyframes = { translate: [start, end, end], opacity: [1, 1, 0], offset: [0, 0.8, 1] };
    const timing = { duration: TRAVEL_MILLISECONDS, easing: "ease-in-out" };
    traveller.animate(keyframes, timing).addEventListener("finish", () => traveller.remove());
  }
}
