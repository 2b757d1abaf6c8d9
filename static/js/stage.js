/** Plays a search: the tree, the narration and the player, all on one timeline. */

import { byId, onClick } from "./dom.js";
import { onDemand } from "./loading.js";
import { Playback } from "./playback.js";
import { DepthFirstStory } from "./stories/depth-first.js";
import { Timeline } from "./timeline.js";
import { listenForGestures } from "./tree/gestures.js";
import { TreeModel } from "./tree/model.js";
import { TreeView } from "./tree/view.js";
import { narrate } from "./views/narration.js";

/** @import { Rival } from "./views/rival.js" */
/** @typedef {{timeline: Timeline, model: TreeModel, story: Story}} Run */

/**
 * Changes how a trace is played, as practice does.
 * @typedef {object} Mode
 * @property {(story: Story, timeline: Timeline, model: TreeModel) => Story} retell
 * @property {() => number} furthest the last step that may be shown
 * @property {(target: Element, node: number | undefined) => boolean} tap true if it dealt with the tap
 */

const ZOOM_STEP = 1.4;

/** Fires "select" when the user chooses a node, or lets go of one. */
export class Stage extends Playback {
  /** @type {TreeView | undefined} */
  view;
  /** @type {Mode | undefined} */
  mode;
  /** @type {Rival | undefined} */
  #rival;
  /** @type {Timeline | undefined} */
  #clock;
  /** @type {((view: TreeView, timeline: Timeline) => void) | undefined} */
  #inspect;
  /** @type {import("./selection.js").Selection | undefined} */
  #selection;
  /** @type {Promise<typeof import("./selection.js")> | undefined} */
  #selectionScript;
  #drawing = byId("drawing");

  /** @param {import("./playback.js").PlaybackListeners} listeners */
  constructor(listeners) {
    super(listeners);
    listenForGestures(this.#drawing, {
      pan: (dx, dy) => this.view?.pan(dx, dy),
      zoom: (factor, x, y) => this.view?.zoom(factor, { x, y }),
      tap: (target) => this.withSelection((selection) => selection.tap(target)),
    });
    this.#drawing.addEventListener("keydown", (event) => {
      if (!(event.shiftKey ? /^(Arrow|Enter)/ : /^(ArrowUp|ArrowDown|Enter)/).test(event.key)) return;
      event.preventDefault();
      this.withSelection((selection) => selection.press(event.key));
    });
    listenForGestures(byId("rival-drawing"), {
      pan: (dx, dy) => this.#rival?.view.pan(dx, dy),
      zoom: (factor, x, y) => this.#rival?.view.zoom(factor, { x, y }),
      tap: () => undefined,
    });
    const views = () => [this.view, this.#rival?.view].filter((view) => view !== undefined);
    new ResizeObserver(() => {
      for (const view of views()) view.resize();
    }).observe(this.#drawing);
    onClick("zoom-in", () => views().map((view) => view.zoom(ZOOM_STEP)));
    onClick("zoom-out", () => views().map((view) => view.zoom(1 / ZOOM_STEP)));
    onClick("fit", () => views().map((view) => view.fit()));
    onClick("unfold", () => this.#unfoldAll());
  }

  /** @type {Playback["prepare"]} */
  async prepare(trace, rival, seat) {
    const { board } = trace;
    const [boards, inspector, comparing, First, Second] = await Promise.all([
      board && import("./boards/board.js").then(({ loadBoards }) => loadBoards(board, seat)),
      board && import("./boards/inspector.js"),
      rival && import("./views/rival.js"),
      storyFor(trace),
      rival && storyFor(rival.trace),
      this.mode && this.withSelection(),
    ]);
    /** @type {(trace: Trace, Teller: typeof First) => Run} */
    const tell = (told, Teller) => {
      const [timeline, model] = [new Timeline(told), new TreeModel(told, boards)];
      return { timeline, model, story: new Teller(timeline, model) };
    };
    const makeRival =
      rival && comparing && Second && (() => new comparing.Rival(tell(rival.trace, Second), rival.title));
    return (where) => {
      this.#inspect = inspector?.inspect;
      this.#load(tell(trace, First), where, makeRival);
    };
  }

  /**
   * @param {Run} run
   * @param {Where} where
   * @param {() => Rival} [makeRival] called once the stage is split, as a view measures its half
   */
  #load({ timeline, model, story: plain }, where, makeRival) {
    byId("stage").classList.toggle("split", makeRival !== undefined);
    document.getElementById("inspector")?.toggleAttribute("hidden", !model.boards || makeRival !== undefined);
    const story = this.mode?.retell(plain, timeline, model) ?? plain;
    timeline.seek(Array.isArray(where) ? (story.visitOf(model.follow(where).at(-1) ?? 0) ?? 0) : where);
    this.timeline = timeline;
    this.view = new TreeView(this.#drawing, model, story);
    this.#rival = makeRival?.();
    // The longer run sets the player's length; the shorter one waits at its result.
    const pacer =
      this.#rival && this.#rival.timeline.last > timeline.last ? this.#rival : { timeline, story };
    this.#clock = pacer.timeline;
    this.player.load(pacer.timeline, story, pacer.story);
    this.goTo(Array.isArray(where) ? timeline.step : where);
  }

  /** Draw again, after something other than the step has changed. */
  redraw() {
    this.goTo(this.#clock?.step ?? 0);
  }

  bookmark() {
    const { view, timeline } = this;
    return view && timeline?.event ? view.model.pathTo(timeline.event.node) : 0;
  }

  /**
   * Choosing nodes is fetched when it is first tried. Taps and keys wait for it, in order.
   * @param {(selection: import("./selection.js").Selection) => void} [act]
   */
  async withSelection(act) {
    if (!this.#selection) {
      this.#selectionScript ??= import("./selection.js");
      const script = await onDemand(this.#selectionScript);
      this.#selection ??= script && new script.Selection(this);
    }
    if (this.#selection) act?.(this.#selection);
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
  goTo(step) {
    const { timeline, view } = this;
    if (!timeline || !view) return;
    const before = timeline.step;
    const furthest = this.mode?.furthest() ?? Infinity;
    if (step > furthest) this.player.pause();
    timeline.seek(Math.min(step, furthest));
    const scene = view.story.scene();
    if (view.selected !== undefined && !scene.exists(view.selected)) view.selected = undefined;
    view.show(scene, Math.abs(timeline.step - before) === 1, timeline.step === before + 1);
    this.#rival?.follow(step, timeline, scene);
    narrate(timeline, view.story, scene);
    this.#describe();
    this.player.update();
    byId("unfold").hidden = view.framing.whole;
    byId("unfold").setAttribute("aria-pressed", String(view.folds.allOpen));
    this.listeners.stepped(this.#clock?.step ?? 0);
  }

  #describe() {
    this.#selection?.describe();
    if (this.view && this.timeline) this.#inspect?.(this.view, this.timeline);
  }

  #unfoldAll() {
    if (!this.view) return;
    this.view.folds.setAll(!this.view.folds.allOpen);
    this.redraw();
    this.view.fit();
  }
}

/**
 * @param {Trace} trace
 * @returns {Promise<new (timeline: Timeline, model: TreeModel) => Story>}
 */
async function storyFor({ algorithm, board, result, events }) {
  if (algorithm === "mcts") return (await import("./stories/mcts.js")).MctsStory;
  const isAided = board || result.deepening || events.some(({ type }) => type === "store");
  return isAided ? (await import("./stories/aided.js")).AidedStory : DepthFirstStory;
}
