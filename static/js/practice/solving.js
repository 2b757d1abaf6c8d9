/** Solving on the drawing. It shows only what the student wrote, until they ask to see the search. */

import { Endpoint, Refusal } from "../api.js";
import { button, html } from "../dom.js";
import { show } from "../format.js";
import { byId, onClick } from "../page.js";
import { Sheet } from "./sheet.js";

/** @import { TreeModel } from "../tree/model.js" */
/** @import { Mode } from "../tree/stage.js" */

/** @type {HelpText["keys"]} */
export const SOLVING_KEYS = [["A number, > or <; X", "Write the chosen node’s value; cut its branch"]];
/** The grader's rule, as plystep/export/task.py words it. */
const ROUNDING =
  "You may round to one or more decimals, if the result is not 0 and no other value here rounds to it.";
const BOXES = /** @type {const} */ (["value", "alpha", "beta"]);
/** @param {string} name */
const box = (name) => byId(`answer-${name}`, HTMLInputElement);

/** @implements {Mode} */
export class Solving {
  #grader;
  #sheet = new Sheet({});
  /** @type {Grade | Refusal | undefined} */
  #grade;
  #isReplaying = false;
  /** The node to keep in view: the last one that the student worked on. */
  #touched = 0;
  // The same buttons stay in place, so that pressing one keeps the focus.
  #check = button("Check", () => this.#send(), "primary");
  #replay = button("Replay from there", () => this.#replayFrom(this.#firstMistake()?.step ?? 0));
  #task = html(
    "div",
    { class: "task" },
    this.#check,
    this.#replay,
    button("Start again", () => this.#mark(() => this.#sheet.clear())),
  );
  #back = button("Back to my answer", () => this.#replayFrom(undefined));

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#grader = new Endpoint(workbench.api, "exercises/grade");
    const { stage } = workbench;
    stage.details.element.append(byId("answer"));
    /** @param {(node: number) => void} change */
    const onSelected = (change) => {
      const node = stage.view?.selected;
      if (node !== undefined && stage.mode === this && !this.#isReplaying) this.#mark(() => change(node));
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
    onClick("answer-cut", () => onSelected((node) => node && this.#sheet.toggleCut(node)));
    onClick("answer-move", () => onSelected((node) => this.#sheet.toggleMove(node)));
    stage.drawing.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (event.key === "x") byId("answer-cut").click();
      if (/^[-\d.<>]$/.test(event.key) && box("value").checkVisibility()) {
        event.stopPropagation(); // the key goes on into the box
        box("value").focus();
      }
    });
  }

  get #asksWindows() {
    return this.workbench.extras.ask === "windows" && this.workbench.stage.view?.model.hasWindows;
  }

  /**
   * @param {Story} story
   * @param {import("../timeline.js").Timeline} _timeline
   * @param {TreeModel} model
   */
  retell(story, _timeline, model) {
    this.#grader.cancel();
    this.#sheet = new Sheet(this.workbench.request);
    this.#touched = 0;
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
    const cut = edge ? Number(edge) : node && stage.view?.model.nodes[node].terminal ? node : undefined;
    this.#touched = cut ?? node ?? this.#touched;
    if (cut !== undefined) this.#mark(() => this.#sheet.toggleCut(cut));
    else stage.select(node);
    if (cut === undefined && node !== undefined) box("value").focus({ preventScroll: true });
    return true;
  }

  /** @param {() => void} change */
  #mark(change) {
    change();
    this.#grader.cancel();
    this.#grade = undefined;
    this.workbench.stage.redraw();
    this.#showCard();
  }

  #showCard() {
    const { view } = this.workbench.stage;
    if (view?.selected === undefined) return;
    const { id, terminal, parent } = view.model.nodes[view.selected];
    for (const name of BOXES) {
      if (box(name).value !== this.#sheet.read(id, name)) box(name).value = this.#sheet.read(id, name);
      box(name).parentElement?.toggleAttribute(
        "hidden",
        terminal === true || (name !== "value" && !this.#asksWindows),
      );
    }
    byId("answer")
      .querySelector(".signs")
      ?.toggleAttribute("hidden", terminal === true);
    byId("answer-cut").hidden = parent === null;
    byId("answer-cut").ariaPressed = String(this.#sheet.cuts.includes(id));
    byId("answer-move").hidden = parent !== 0;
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
    return {
      ...start,
      focus: wrong ?? view?.selected ?? this.#touched,
      look: (id) => {
        const { terminal, value: given } = model.nodes[id];
        const isScored = terminal || model.depths[id] === model.trace.result.depth;
        const value = isScored ? show(given ?? 0) : tidy(sheet.read(id, "value"));
        const ring = id === wrong ? "wrong" : undefined;
        if (this.#isCutOff(model, id)) {
          return { state: "unread", value, ring, edge: sheet.cuts.includes(id) ? "severed" : "unread" };
        }
        return {
          state: value && !isScored ? "done" : "waiting",
          value,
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
      tally: overflows ? "Drag the tree to see the rest" : "",
      words: this.#words(model),
      figure: [this.#task],
    };
  }

  /** @param {TreeModel} model */
  #rules(model) {
    const { cutoff, returns, update_first, order } = { ...model.trace.options, ...this.workbench.request };
    const rules = [
      cutoff === ">" ? "a tie does not cut" : "a tie cuts",
      returns === "fail-hard" && "fail-hard",
      update_first === false && "test before updating",
      order && order !== "given" && `moves are tried in ${order} order`,
    ];
    return rules.filter(Boolean).join("; ");
  }

  /** @param {TreeModel} model */
  #words(model) {
    const grade = this.#grade;
    if (grade instanceof Refusal) return { phase: "Not yet", parts: [grade.message] };
    if (grade?.correct) return { phase: "Correct", parts: ["Every value and every cut is right."] };
    if (!grade) {
      const cuts = model.hasWindows ? ` Click each branch that is cut (${this.#rules(model)}).` : "";
      const bounds =
        cuts && this.workbench.extras.ask !== "numbers" ? " (with ≥ or ≤ if it is only a bound)" : "";
      const windows = this.#asksWindows ? " and its α and β" : "";
      const hasFractions = model.nodes.some(({ type, value }) => type === "chance" || Number(value) % 1);
      const rounding = hasFractions ? ` ${ROUNDING}` : "";
      return {
        phase: "Your turn",
        parts: [`Click each inner node and type its value${bounds}${windows}.${rounding}${cuts} Then check.`],
      };
    }
    const more = grade.mistakes.length - 1;
    const rest = more ? ` (${more} more after this.)` : "";
    const named = grade.misconceptions.slice(0, 2).flatMap(({ message }) => ["\n", html("b", {}, message)]);
    return { phase: "Not yet", parts: [grade.mistakes[0].message + rest, ...named] };
  }

  #firstMistake() {
    return this.#grade instanceof Refusal ? undefined : this.#grade?.mistakes[0];
  }

  async #send() {
    const { workbench } = this;
    const model = workbench.stage.view?.model;
    if (!model || !workbench.isCurrent) return;
    const sheet = this.#sheet;
    const inner = this.#toFill(model);
    const players = this.#asksWindows ? inner.filter(({ type }) => type !== "chance") : [];
    const answer = {
      value: model.nodes[0].terminal ? model.nodes[0].value : sheet.read(0, "value"),
      pruned: sheet.cuts,
      move: sheet.move,
      values: Object.fromEntries(inner.map(({ id }) => [id, sheet.read(id, "value")])),
      windows: Object.fromEntries(
        players.map(({ id }) => [id, [sheet.read(id, "alpha"), sheet.read(id, "beta")]]),
      ),
    };
    const request = workbench.relevant;
    this.#grade = await this.#grader.post({ request, answer, bounds: workbench.extras.ask !== "numbers" });
    workbench.stage.select(undefined);
    workbench.stage.redraw();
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
