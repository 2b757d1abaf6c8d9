/** Draws the search of a tree or a game, alone or beside a second run. */

import { Inspector } from "../boards/inspector.js";
import { button, fill, hasFocus, html } from "../dom.js";
import { Stage } from "../player/stage.js";
import { Timeline } from "../timeline.js";
import { listenForGestures } from "./gestures.js";
import { TreeModel } from "./model.js";
import { Selection } from "./selection.js";
import { TreeView } from "./view.js";

/** @typedef {{timeline: Timeline, model: TreeModel, story: Story}} Run */

/**
 * Changes how a trace is played, as practice does.
 * @typedef {object} Mode
 * @property {(story: Story, timeline: Timeline, model: TreeModel, where: Where) => Story} retell
 * @property {() => number} furthest the last step that may be shown
 * @property {(target: Element, node: number | undefined) => boolean} tap true if it dealt with the tap
 */

const ZOOM_STEP = 1.4;
const MOST_STEPS_UNFOLDED = 200_000;

/** Fires "select" when the user chooses a node, or lets go of one. */
export class TreeStage extends Stage {
  /** @type {TreeView | undefined} */
  view;
  /** @type {Mode | undefined} */
  mode;
  /** @type {import("./rival.js").Rival | undefined} */
  rival;
  drawing = html("div", {
    class: "drawing",
    tabindex: 0,
    role: "application",
    "aria-label": "Drawing. Up and Down, or Shift with Left and Right, choose a node.",
  });
  viewButtons = html("div", { class: "zoom", role: "group", "aria-label": "View" });
  inspector = new Inspector();
  /** @type {import("../views/unknowns.js").UnknownLines | undefined} */
  #unknowns;
  /** @type {import("../player/loading.js").Loaded | undefined} */
  #loaded;
  #selection = new Selection(this);
  details = this.#selection.details;
  help = treeHelp();
  #unfoldAll = fill(
    button("Unfold all", () => this.#toggleAllFolds()),
    { "aria-pressed": "false", hidden: "" },
  );
  #resizes = new ResizeObserver(() => this.#eachView((view) => view.resize()));

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    super(player);
    /** @type {(sign: string, name: string, factor: number) => HTMLElement} */
    const zoomButton = (sign, name, factor) =>
      fill(
        button(sign, () => this.#eachView((view) => view.zoom(factor))),
        { "aria-label": name },
      );
    const zoomOut = zoomButton("−", "Zoom out", 1 / ZOOM_STEP);
    const zoomIn = zoomButton("+", "Zoom in", ZOOM_STEP);
    const fit = button("Fit", () => this.#eachView((view) => view.fit()));
    this.viewButtons.append(zoomOut, zoomIn, fit, this.#unfoldAll);
    const { element: card, fold, close } = this.details;
    this.keys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit, f: fold, Escape: close };
    fill(this.element, { "aria-label": "Search tree" }, [this.drawing, this.tally, this.viewButtons]);
    this.parts.push(card, this.inspector.element);

    this.element.classList.toggle("guest", !player.options.ownsPage || window.parent !== window);
    listenForGestures(this.drawing, {
      pan: (dx, dy) => this.view?.pan(dx, dy),
      zoom: (factor, x, y) => this.view?.zoom(factor, { x, y }),
      tap: (target) => this.#selection.tap(target),
    });
    this.drawing.addEventListener("keydown", (event) => {
      if (!(event.shiftKey ? /^(Arrow|Enter)/ : /^(ArrowUp|ArrowDown|Enter)/).test(event.key)) return;
      event.preventDefault();
      this.#selection.press(event.key);
    });
    this.#resizes.observe(this.drawing);
  }

  /** @type {Stage["load"]} */
  load(loaded, where) {
    const { trace, rival, boards, UnknownLines } = loaded;
    this.player.transport.pause();
    if (UnknownLines && !this.#unknowns) {
      const { player } = this;
      this.#unknowns = new UnknownLines(
        player.options.api && ((unknowns) => player.offer({ unknowns }, true)),
      );
      this.element.after(this.#unknowns.element);
      this.parts.push(this.#unknowns.element);
    }
    this.#unknowns?.show(this.mode ? undefined : trace); // in practice, they would give the answer away
    // A view measures its drawing, so the stage is divided first.
    this.element.classList.toggle("split", rival !== undefined);
    this.inspector.element.hidden = !boards || rival !== undefined;
    const { timeline, model, story } = this.#build(loaded, where);
    const position = Array.isArray(where)
      ? timeline.positionOf(story.visitOf(model.follow(where).at(-1) ?? 0) ?? 0)
      : where;
    timeline.seek(position);
    this.goTo(position);
  }

  /**
   * Go on in other parts of the same searches, with the view as the user has left it.
   * @param {(Trace | undefined)[]} parts
   * @param {number} position
   */
  turnTo([trace, other], position) {
    if (!this.#loaded || !this.view) return;
    const [old, oldRival, { rival }] = [this.view, this.rival?.view, this.#loaded];
    const compared = rival && { ...rival, trace: other ?? rival.trace };
    this.#build({ ...this.#loaded, trace: trace ?? this.#loaded.trace, rival: compared }, position);
    this.view.takeOver(old);
    if (oldRival) this.rival?.view.takeOver(oldRival);
    this.goTo(position);
  }

  /** @param {number[]} path of a node whose children should be seen */
  reveal(path) {
    const node = this.view?.model.find(path);
    if (!this.view || node === undefined) return;
    this.view.folds.set(node, true);
    this.view.refresh(true, node);
    this.details.show(this.view);
  }

  /**
   * @param {import("../player/loading.js").Loaded} loaded
   * @param {Where} where
   * @returns {Run}
   */
  #build(loaded, where) {
    this.#clear();
    this.#loaded = loaded;
    const { trace, Story, rival, boards } = loaded;
    const { timeline, model, story: plain } = runOf(trace, Story, boards);
    const story = this.mode?.retell(plain, timeline, model, where) ?? plain;
    if (typeof where === "number") timeline.seek(where);
    this.timeline = timeline;
    this.view = new TreeView(this.drawing, model, story);
    this.rival =
      rival &&
      new rival.Rival(
        this.drawing,
        runOf(rival.trace, rival.Story, boards),
        [this.titleOf(trace.algorithm), rival.title],
        trace,
      );
    // The longer run sets the number of steps; the shorter one waits at its result.
    const longer =
      this.rival && this.rival.timeline.length > timeline.length ? this.rival : { timeline, story };
    this.player.transport.follow(longer.timeline, story, longer.story);
    return { timeline, model, story };
  }

  /** @param {number} step */
  goTo(step) {
    const { timeline, view, inspector } = this;
    if (!timeline || !view) return;
    const before = timeline.step;
    const furthest = this.mode?.furthest() ?? Infinity;
    if (step > furthest) this.player.transport.pause();
    timeline.seek(Math.min(step, furthest));
    const scene = view.story.scene();
    if (view.selected !== undefined && !scene.exists(view.selected)) view.selected = undefined;
    view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    this.rival?.follow(step, { timeline, model: view.model, story: view.story }, scene);
    this.#describe();
    this.#unfoldAll.hidden =
      view.framing.whole || (timeline.length > MOST_STEPS_UNFOLDED && this.#lacksNodes());
    this.#unfoldAll.ariaPressed = String(view.folds.allOpen);
    // With no inspector to hold them, the panels take the place of a step's missing figure.
    const figure = inspector.element.hidden && !scene.figure?.length ? scene.panels?.() : scene.figure;
    this.narrate(timeline, view.story, { ...scene, figure });
  }

  /** Draw again, after something other than the step has changed. */
  redraw() {
    this.goTo(this.player.transport.shown);
  }

  bookmark() {
    const { view, timeline } = this;
    return view && timeline?.event ? view.model.pathTo(timeline.event.node) : 0;
  }

  /** @param {number | undefined} node */
  select(node) {
    if (!this.view) return;
    if (node === undefined && hasFocus(this.details.element)) this.focus();
    this.view.selected = node;
    this.view.refresh(true, node);
    this.#describe();
    this.dispatchEvent(new Event("select"));
  }

  focus() {
    this.drawing.focus();
  }

  destroy() {
    this.#clear();
    this.#resizes.disconnect();
    super.destroy();
  }

  /** Stop whatever still moves from the last trace. */
  #clear() {
    this.view?.stop();
    this.rival?.remove();
    this.inspector.stop();
  }

  /** @param {(view: TreeView) => void} act */
  #eachView(act) {
    for (const view of [this.view, this.rival?.view]) if (view) act(view);
  }

  #describe() {
    if (!this.view || !this.timeline) return;
    this.details.show(this.view);
    this.inspector.show(this.view, this.timeline, this.player.options.api !== undefined);
  }

  /** Whether this is a part of a search that leaves some of the tree out. */
  #lacksNodes() {
    const trace = this.timeline?.trace;
    return Boolean(trace?.part && trace.board && trace.events.length + 1 < trace.part.end);
  }

  async #toggleAllFolds() {
    if (this.#lacksNodes() && !this.view?.folds.allOpen && !(await this.player.fetchAll()))
      return this.player.narration.say(
        "This search is too long to unfold at once. A click on + unfolds one node.",
      );
    if (!this.view) return;
    this.view.folds.setAll(!this.view.folds.allOpen);
    this.redraw();
    this.view.fit();
  }
}

/**
 * @param {Trace} trace
 * @param {StoryClass} Story
 * @param {import("../boards/board.js").Boards | undefined} boards
 * @returns {Run}
 */
function runOf(trace, Story, boards) {
  const [timeline, model] = [new Timeline(trace), new TreeModel(trace, boards)];
  return { timeline, model, story: new Story(timeline, model) };
}

/** @returns {HelpText} */
function treeHelp() {
  const legend = html(
    "p",
    {},
    html("b", { class: "max" }, "▲ MAX"),
    " takes the highest value, ",
    html("b", { class: "min" }, "▼ MIN"),
    " the lowest, and ● chance the average. ",
    html("b", {}, "≥6"),
    " or ",
    html("b", {}, "≤2"),
    " is a bound: the search has not found that node’s exact value. Dashed branches were never read.",
  );
  return {
    legend,
    keys: [
      ["N", "Next cut, or next iteration"],
      ["O", "Step over this subtree"],
      ["+ − 0", "Zoom in, zoom out, fit; or drag, scroll and pinch"],
      ["↑ ↓, Shift with ← →", "On the drawing: choose a node; a click does too"],
      ["Enter, F", "Go to the chosen node’s visit; fold or unfold it"],
    ],
  };
}
