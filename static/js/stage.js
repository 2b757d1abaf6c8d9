/** Plays a trace: the tree, the narration, the player and the selected node, all on one timeline. */

import { byId, onClick } from "./dom.js";
import { DepthFirstStory } from "./stories/depth-first.js";
import { MctsStory } from "./stories/mcts.js";
import { Timeline } from "./timeline.js";
import { listenForGestures } from "./tree/gestures.js";
import { TreeModel } from "./tree/model.js";
import { TreeView } from "./tree/view.js";
import { showDetails } from "./views/details.js";
import { inspect } from "./views/inspector.js";
import { listenForKeys } from "./views/keys.js";
import { narrate } from "./views/narration.js";
import { Player } from "./views/player.js";

const ZOOM_STEP = 1.4;

/** Fires "select" when the user chooses a node, or lets go of one. */
export class Stage extends EventTarget {
  /** @type {Timeline | undefined} */
  timeline;
  /** @type {TreeView | undefined} */
  view;
  #drawing = byId("drawing");
  #player = new Player((step) => this.#goTo(step));

  /**
   * @param {object} listeners
   * @param {(step: number) => void} listeners.stepped
   * @param {(path: number[]) => void} listeners.needsSubtree the trace lacks what is below this node
   */
  constructor(listeners) {
    super();
    this.listeners = listeners;
    listenForKeys();
    listenForGestures(this.#drawing, {
      pan: (dx, dy) => this.view?.pan(dx, dy),
      zoom: (factor, x, y) => this.view?.zoom(factor, { x, y }),
      tap: (target) => this.#tap(target),
    });
    this.#drawing.addEventListener("keydown", (event) => this.#moveSelection(event));
    new ResizeObserver(() => this.view?.resize()).observe(this.#drawing);
    onClick("zoom-in", () => this.view?.zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.view?.zoom(1 / ZOOM_STEP));
    onClick("fit", () => this.view?.fit());
    onClick("unfold", () => this.#unfoldAll());
    onClick("details-close", () => this.select(undefined));
    onClick("details-visit", () => this.#visit(this.view?.selected));
    onClick("details-fold", () => this.#toggleFold(this.view?.selected));
    onClick("help-button", () => byId("help", HTMLDialogElement).showModal());
  }

  /**
   * @param {Trace} trace
   * @param {number | number[]} where a step, or the path of a node to start at
   */
  load(trace, where) {
    const timeline = new Timeline(trace);
    const model = new TreeModel(trace);
    const story = new (trace.algorithm === "mcts" ? MctsStory : DepthFirstStory)(timeline, model);
    timeline.seek(Array.isArray(where) ? (story.visitOf(model.follow(where).at(-1) ?? 0) ?? 0) : where);
    this.timeline = timeline;
    this.view = new TreeView(this.#drawing, model, story);
    this.#player.load(timeline, story);
    this.#goTo(timeline.step);
  }

  /** @param {number | undefined} node */
  select(node) {
    if (!this.view) return;
    if (node === undefined && byId("details").contains(document.activeElement)) this.#drawing.focus();
    this.view.selected = node;
    this.view.refresh(true, node);
    this.#describe();
    this.dispatchEvent(new Event("select"));
  }

  /** @param {number} step */
  #goTo(step) {
    const { timeline, view } = this;
    if (!timeline || !view) return;
    const before = timeline.step;
    timeline.seek(step);
    const scene = view.story.scene();
    if (view.selected !== undefined && !scene.exists(view.selected)) view.selected = undefined;
    view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    narrate(timeline, view.story, scene);
    this.#describe();
    this.#player.update();
    byId("unfold").hidden = view.framing.whole;
    byId("unfold").setAttribute("aria-pressed", String(view.folds.allOpen));
    this.listeners.stepped(timeline.step);
  }

  #describe() {
    showDetails(this.view);
    if (this.view && this.timeline) inspect(this.view, this.timeline);
  }

  /** @param {Element} target */
  #tap(target) {
    const id = target.closest("[data-node]")?.getAttribute("data-node");
    const node = id ? Number(id) : undefined;
    if (target.closest(".pill")) {
      this.#toggleFold(node);
    } else {
      this.select(node);
      this.#visit(node);
    }
  }

  /** @param {number | undefined} node */
  #visit(node) {
    const step = node === undefined ? undefined : this.view?.story.visitOf(node);
    if (step !== undefined) this.#player.jump(step);
  }

  /** @param {number | undefined} node */
  #toggleFold(node) {
    const { view } = this;
    if (!view || node === undefined) return;
    if (view.model.nodes[node].folded) {
      this.listeners.needsSubtree(view.model.pathTo(node));
      return;
    }
    view.folds.set(node, view.foldedBelow(view.layout.byId.get(node)) > 0);
    view.refresh(true, node);
    this.#describe();
  }

  #unfoldAll() {
    if (!this.view || !this.timeline) return;
    this.view.folds.setAll(!this.view.folds.allOpen);
    this.#goTo(this.timeline.step);
    this.view.fit();
  }

  /** @param {KeyboardEvent} event */
  #moveSelection(event) {
    const { view } = this;
    if (!view) return;
    if (event.key === "Enter") this.#visit(view.selected);
    const sideways = event.shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!sideways && event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const { nodes, drawn: children } = view.model;
    const from = view.selected;
    if (from === undefined) {
      this.select(view.scene.focus);
      return;
    }
    const parent = nodes[from].parent ?? 0;
    const siblings = from ? children[parent] : [0];
    const vertical = event.key === "ArrowUp" ? parent : children[from][0];
    const to = sideways ? siblings[siblings.indexOf(from) + sideways] : vertical;
    if (view.scene.exists(to)) this.select(to);
  }
}
