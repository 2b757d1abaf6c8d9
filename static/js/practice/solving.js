/** Solving on the drawing. It shows only what the student wrote, until they ask to see the search. */

import { Actions } from "../actions.js";
import { Refusal } from "../api.js";
import { button, html } from "../dom.js";
import { byId, onClick } from "../page.js";
import { Restart } from "./restart.js";
import { Sheet } from "./sheet.js";
import { boxWords, gradeWords, taskWords } from "./words.js";

/** @import { TreeModel } from "../tree/model.js" */
/** @import { Mode } from "../tree/stage.js" */

/** @type {HelpText["keys"]} */
export const SOLVING_KEYS = [["A number, > or <; X", "Write the chosen node’s value; cut its branch"]];
const BOXES = /** @type {const} */ (["value", "alpha", "beta"]);
/** @param {string} name */
const box = (name) => byId(`answer-${name}`, HTMLInputElement);

/** @implements {Mode} */
export class Solving {
  #calls;
  #sheet = new Sheet();
  /** @type {Grade | Refusal | undefined} */
  #grade;
  #isReplaying = false;
  /** The node to keep in view: the last one that the student worked on. */
  #touched = 0;
  /** @type {number | undefined} the node whose card was open when the same tree was drawn again */
  #interrupted;
  // The same buttons stay in place, so that pressing one keeps the focus.
  #check = button("Check", () => this.#send(), "primary");
  #replay = button("Replay from there", () => this.#replayFrom(this.#firstMistake()?.step ?? 0));
  #restart = new Restart(
    () => this.#sheet,
    () => this.#marked(),
  );
  #task = html("div", { class: "task" }, this.#check, this.#replay, this.#restart.element);
  #back = button("Back to my answer", () => this.#replayFrom(undefined));

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#calls = new Actions(workbench.api);
    const { stage } = workbench;
    stage.details.element.append(byId("answer"));
    /** @param {(node: number) => void} change */
    const onSelected = (change) => {
      const node = stage.view?.selected;
      if (node === undefined || !document.body.classList.contains("solving")) return;
      change(node);
      this.#marked();
    };
    stage.addEventListener("select", () => this.#showCard());
    for (const name of BOXES) {
      box(name).addEventListener("input", () =>
        onSelected((node) => this.#sheet.write(node, name, box(name).value)),
      );
      box(name).addEventListener("focus", () => box(name).select());
      box(name).addEventListener("keydown", ({ key }) => key === "Enter" && stage.drawing.focus());
    }
    for (const sign of byId("answer").querySelectorAll("[data-sign]")) {
      sign.addEventListener("click", () => {
        const number = box("value").value.replace(/^[<>=≥≤\s]+/, "");
        onSelected((node) => this.#sheet.write(node, "value", sign.getAttribute("data-sign") + number));
        box("value").focus();
        box("value").setSelectionRange(99, 99);
      });
    }
    onClick("answer-cut", () =>
      onSelected((node) => node && !this.#hasCounts && this.#sheet.toggleCut(node)),
    );
    onClick("answer-move", () => onSelected((node) => this.#sheet.toggleMove(node)));
    stage.drawing.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (event.key === "x") byId("answer-cut").click();
      if (/^[-\d.<>]$/.test(event.key) && box("value").offsetParent) {
        event.stopPropagation(); // the key goes on into the box
        box("value").focus();
      }
    });
  }

  get #asksWindows() {
    return this.workbench.extras.ask === "windows" && this.workbench.stage.view?.model.hasWindows;
  }

  get #hasCounts() {
    return this.workbench.stage.view?.model.trace.result.root_for !== undefined;
  }

  /**
   * @param {Story} story
   * @param {import("../timeline.js").Timeline} _timeline
   * @param {TreeModel} model
   */
  retell(story, _timeline, model) {
    this.stop();
    const sheet = new Sheet(model.trace);
    const isSameTree = sheet.isSameExercise(this.#sheet);
    this.#sheet = sheet;
    this.#interrupted = isSameTree ? this.workbench.stage.view?.selected : undefined;
    if (!isSameTree) this.#touched = 0;
    this.#grade = undefined;
    this.#setReplaying(false);
    const [scene, facts] = [story.scene.bind(story), story.facts.bind(story)];
    story.scene = () => {
      const told = scene();
      return this.#isReplaying
        ? { ...told, figure: [...(told.figure ?? []), this.#back] }
        : this.#scene(told, model);
    };
    story.staysOpen = true;
    story.facts = (node) => (this.#isReplaying ? facts(node) : []);
    return story;
  }

  /** Call once the tree is drawn: the student may have been writing on it while the reply was on its way. */
  resume() {
    if (this.#interrupted !== undefined) this.workbench.stage.select(this.#interrupted);
    this.#interrupted = undefined;
  }

  /** Give up the check that is under way, as it no longer applies. */
  stop() {
    this.#calls.drop();
  }

  furthest() {
    return this.#isReplaying ? Infinity : 0;
  }

  /**
   * @param {Element} target
   * @param {number | undefined} node
   */
  tap(target, node) {
    if (this.#isReplaying) return false;
    const { stage } = this.workbench;
    const edge = target.closest("[data-edge]")?.getAttribute("data-edge");
    const tapped = edge ? Number(edge) : node && stage.view?.model.nodes[node].terminal ? node : undefined;
    const cut = this.#hasCounts ? undefined : tapped;
    this.#touched = cut ?? node ?? this.#touched;
    if (cut === undefined) {
      stage.select(node);
      if (node !== undefined) box("value").focus({ preventScroll: true });
    } else {
      this.#sheet.toggleCut(cut);
      this.#marked();
    }
    return true;
  }

  #marked() {
    this.stop();
    this.#grade = undefined;
    this.workbench.stage.redraw();
    this.#showCard();
  }

  #showCard() {
    const { view } = this.workbench.stage;
    if (view?.selected === undefined) return;
    const { id, terminal, parent } = view.model.nodes[view.selected];
    const [title, example] = boxWords(view.model.trace);
    byId("answer-title").textContent = title;
    box("value").placeholder = example;
    for (const name of BOXES) {
      if (box(name).value !== this.#sheet.read(id, name)) box(name).value = this.#sheet.read(id, name);
      box(name).parentElement?.toggleAttribute(
        "hidden",
        terminal === true || (name !== "value" && !this.#asksWindows),
      );
    }
    byId("answer")
      .querySelector(".signs")
      ?.toggleAttribute("hidden", terminal === true || !title.includes("≥"));
    byId("answer-cut").hidden = parent === null || this.#hasCounts;
    byId("answer-cut").ariaPressed = String(this.#sheet.cuts.includes(id));
    byId("answer-move").hidden = parent !== 0 || this.#hasCounts;
    byId("answer-move").ariaPressed = String(this.#sheet.move === id);
  }

  /**
   * @param {TreeModel} model
   * @param {number} node
   */
  #isCutOff(model, node) {
    return model.lineTo(node).some((id) => this.#sheet.cuts.includes(id));
  }

  /**
   * The inner nodes that the student should fill in, as their own cuts have it.
   * @param {TreeModel} model
   */
  #toFill(model) {
    if (model.trace.result.root_for) return model.nodes.filter(({ visits }) => visits !== undefined);
    const depth = model.trace.result.depth ?? Infinity;
    return model.nodes.filter(
      ({ id, terminal }) => !terminal && model.depths[id] < depth && !this.#isCutOff(model, id),
    );
  }

  /**
   * @param {Scene} start the true search, before its first step
   * @param {TreeModel} model
   * @returns {Scene}
   */
  #scene(start, model) {
    const sheet = this.#sheet;
    const wrong = this.#firstMistake()?.node;
    const tidy = (/** @type {string} */ text) =>
      text
        .replace(/>=?/, "≥")
        .replace(/<=?/, "≤")
        .replace("-", "−")
        .replace(/inf\w*/i, "∞")
        .replaceAll(" ", "");
    const withWindows = this.#toFill(model).filter(
      ({ id }) => sheet.read(id, "alpha") || sheet.read(id, "beta"),
    );
    const { view } = this.workbench.stage;
    const { left = 0, right = 0 } = view?.layout.root ?? {};
    const overflows = view && (left + right) * view.framing.scale > view.container.clientWidth + 1;
    this.#replay.textContent = wrong === undefined ? "Show the search" : "Replay from there";
    this.#restart.show();
    return {
      ...start,
      focus: wrong ?? view?.selected ?? this.#touched,
      look: (id) => {
        const { terminal, value: given } = model.nodes[id];
        const isScored = terminal || model.depths[id] === model.trace.result.depth;
        const { value: written, notes, tone } = start.look(id);
        const value = isScored ? written || model.write(given ?? 0) : tidy(sheet.read(id, "value"));
        const ring = id === wrong ? "wrong" : undefined;
        if (this.#isCutOff(model, id)) {
          return { state: "unread", value, ring, edge: sheet.cuts.includes(id) ? "severed" : "unread" };
        }
        return {
          state: value && !isScored ? "done" : "waiting",
          value,
          notes,
          tone,
          ring,
          edge: id === sheet.move ? "best" : "walked",
        };
      },
      chips: (this.#asksWindows ? withWindows : []).map(({ id }) => ({
        node: id,
        phrases: [
          { text: `α = ${tidy(sheet.read(id, "alpha"))}`, tone: "max" },
          { text: `β = ${tidy(sheet.read(id, "beta"))}`, tone: "min" },
        ],
      })),
      tally: overflows ? "Drag the tree to see the rest" : model.trace.result.root_for ? start.tally : "",
      words: this.#grade ? gradeWords(this.#grade) : taskWords(model, this.workbench),
      figure: [this.#task],
    };
  }

  #firstMistake() {
    return this.#grade instanceof Refusal ? undefined : this.#grade?.mistakes[0];
  }

  async #send() {
    const { workbench } = this;
    workbench.stage.select(undefined);
    await workbench.settled();
    const model = workbench.stage.view?.model;
    if (!model || !workbench.isCurrent) return;
    const sheet = this.#sheet;
    const inner = this.#toFill(model);
    const players = this.#asksWindows ? inner.filter(({ type }) => type !== "chance") : [];
    const answer = {
      value: model.nodes[0].terminal
        ? (model.nodes[0].utilities ?? model.nodes[0].value)
        : sheet.read(0, "value"),
      pruned: sheet.cuts,
      move: sheet.move,
      values: Object.fromEntries(inner.map(({ id }) => [id, sheet.read(id, "value")])),
      windows: Object.fromEntries(
        players.map(({ id }) => [id, [sheet.read(id, "alpha"), sheet.read(id, "beta")]]),
      ),
    };
    const body = { request: workbench.relevant, answer, bounds: workbench.extras.ask !== "numbers" };
    this.stop();
    this.#calls.add(async (ask) => {
      const grade = await ask("exercises/grade", body);
      if (!grade) return;
      this.#grade = grade;
      workbench.stage.redraw();
    });
  }

  /** @param {number | undefined} step undefined to return to the student's own answer */
  #replayFrom(step) {
    this.#setReplaying(step !== undefined);
    this.workbench.stage.select(undefined);
    this.workbench.stage.jump(step ?? 0);
    (step === undefined ? this.#check : this.workbench.player.transport.buttons.forward).focus();
  }

  /** @param {boolean} isReplaying */
  #setReplaying(isReplaying) {
    this.#isReplaying = isReplaying;
    document.body.classList.toggle("solving", !isReplaying);
  }
}
