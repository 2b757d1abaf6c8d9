/** Predicting the next step. The player goes no further than the first question that is not yet answered. */

import { Actions } from "../actions.js";
import { Refusal } from "../api.js";
import { button, hasFocus, html } from "../dom.js";
import { END } from "../player.js";
import { Restart } from "./restart.js";
import { Saved, treeOf } from "./saved.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { Mode } from "../tree/stage.js" */

/**
 * `points` has 1 for each right answer, or ½ after a hint. The rest is about the question that is open.
 * @type {{points: number[], isHinted: boolean, draft: string}}
 */
const BLANK = { points: [], isHinted: false, draft: "" };
/** An Enter this soon after the one that gave an answer is the rest of a double press. */
const DOUBLE_PRESS_MILLISECONDS = 600;

/** @implements {Mode} */
export class Predicting {
  #calls;
  /** @type {ApiRequest} of the search that is drawn */
  #request = {};
  /** @type {Question[] | undefined} */
  #questions;
  /** The step to go to once the questions have come. */
  #wanted = 0;
  #saved = new Saved(null, BLANK);
  #isGrading = false;
  /** Why the last answer could not be read. */
  #slip = "";
  /** @type {{step: number, mistake: string | undefined} | undefined} */
  #feedback;
  // The same controls stay in place, so that drawing again keeps the focus and what is typed.
  /** @type {{question: Question, element: HTMLElement} | undefined} */
  #form;
  #onward = button("", () => this.#goOn(), "primary");
  #restart = new Restart(
    () => this.#saved,
    () => {
      if (this.#questions) this.#forgetAnswer();
      this.workbench.stage.jump(this.#saved.isBlank ? 0 : END);
    },
  );
  #task = html("div", { class: "task" }, this.#onward, this.#restart.element);

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#calls = new Actions(workbench.api);
    // One control takes another's place, and must not get the rest of a double press or of a held key.
    const { figure } = workbench.player.narration;
    const isPredicting = () => workbench.stage.mode === this;
    figure.addEventListener("click", (event) => isPredicting() && event.detail > 1 && ignore(event), true);
    let answeredAt = -Infinity;
    figure.addEventListener("keydown", (event) => {
      if (!isPredicting() || event.key !== "Enter") return;
      const isDouble = event.target === this.#onward && Date.now() - answeredAt < DOUBLE_PRESS_MILLISECONDS;
      if (event.repeat || isDouble) ignore(event);
      if (event.target instanceof Element && event.target.matches(".question *")) answeredAt = Date.now();
    });
  }

  /** @type {Mode["retell"]} */
  retell(story, timeline, _model, where) {
    document.body.classList.remove("solving");
    const { trace } = timeline;
    this.#forgetAnswer();
    this.#request = this.workbench.relevant;
    this.#saved = new Saved([treeOf(trace), trace.events], BLANK);
    this.#questions = undefined;
    this.#wanted = typeof where === "number" ? where : 0;
    this.#calls.add(async (ask) => this.#pose(await ask("exercises/questions", { request: this.#request })));
    // Marks on the scrubber would give the cuts away.
    if (story.phases.length === 0) story.marks = [];
    const scene = story.scene.bind(story);
    story.scene = () => this.#withQuestion(scene(), timeline);
    return story;
  }

  /** Give up the calls that are under way, as another exercise or task has been asked for. */
  stop() {
    this.#calls.drop();
    this.#isGrading = false;
  }

  #forgetAnswer() {
    this.stop();
    this.#slip = "";
    this.#feedback = this.#form = undefined;
  }

  /** @param {{questions: Question[]} | Refusal | undefined} reply */
  #pose(reply) {
    if (reply instanceof Refusal) this.workbench.form.showFault({ msg: reply.message, loc: [] });
    else if (reply) {
      this.#questions = reply.questions;
      this.#show(this.#wanted);
    }
  }

  get #question() {
    return this.#questions?.[this.#saved.work.points.length];
  }

  furthest() {
    return this.#questions ? (this.#question?.step ?? Infinity) : 0;
  }

  tap() {
    return false;
  }

  /**
   * @param {Scene} scene
   * @param {Timeline} timeline
   * @returns {Scene}
   */
  #withQuestion(scene, { step, atEnd }) {
    const [question, { points, isHinted }] = [this.#question, this.#saved.work];
    const score = `Score: ${points.reduce((sum, each) => sum + each, 0)} of ${points.length}`;
    const tally = question ? `${score} · ${(this.#questions?.length ?? 0) - points.length} to go` : score;
    this.#onward.textContent = question || !this.#questions ? "Next question" : "To the result";
    this.#onward.hidden = atEnd;
    this.#restart.show().hidden = this.#saved.isBlank && !this.#saved.hasPrevious;
    if (this.#feedback?.step === step) {
      const { mistake } = this.#feedback;
      const words = mistake ? { phase: "Not yet", parts: [mistake] } : { ...scene.words, phase: "Correct" };
      return { ...scene, tally, words, figure: [this.#task] };
    }
    if (question?.step === step) {
      const hint = isHinted ? ["\n", html("i", {}, question.hint)] : [];
      const parts = [html("b", {}, question.prompt), ...hint, this.#slip && `\n${this.#slip}`];
      // Scores beside the children, or the number line, would answer it.
      const chips = scene.chips.filter(({ style }) => style !== "score" && style !== "chosen");
      if (this.#form?.question !== question) this.#form = { question, element: this.#formFor(question) };
      const words = { phase: "Your turn", parts };
      return { ...scene, tally, focus: question.node, chips, words, figure: [this.#form.element] };
    }
    const figure = atEnd ? [html("b", {}, score)] : (scene.figure ?? []).slice(0, 1);
    return { ...scene, tally, figure: [...figure, this.#task] };
  }

  #goOn() {
    this.#feedback = undefined;
    this.#wanted = END;
    this.#show(END, true);
  }

  /**
   * Go to a step, or to the open question if that comes first.
   * @param {number} step
   * @param {boolean} takesFocus by default, only from a control that is being replaced
   */
  #show(step, takesFocus = hasFocus(this.workbench.player.narration.figure)) {
    const { player, stage } = this.workbench;
    stage.jump(step);
    if (!takesFocus) return;
    // Never a choice, or "Start again", which a second Enter would press.
    const { figure } = player.narration;
    const control = ["input", "form", ".primary:not([hidden])"]
      .map((kind) => figure.querySelector(kind))
      .find(Boolean);
    (control instanceof HTMLElement ? control : stage.drawing).focus({ preventScroll: true });
  }

  /** @param {Question} question */
  #formFor(question) {
    const input = html("input", { "aria-label": "Your prediction", autocomplete: "off" });
    input.value = this.#saved.work.draft;
    input.addEventListener("input", () => this.#note(question, { draft: input.value }));
    const answers = question.choices.length
      ? question.choices.map((choice) => button(choice, () => this.#answer(question, choice)))
      : [input, html("button", { class: "primary" }, "Answer")];
    const hint = button("Hint", () => {
      this.#note(question, { isHinted: true });
      this.#show(question.step, true);
    });
    const form = html(
      "form",
      { class: "task question", tabindex: -1, "aria-label": "Your answer" },
      html("div", { class: "actions" }, ...answers, hint),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (input.value.trim()) this.#answer(question, input.value);
    });
    return form;
  }

  /**
   * @param {Question} question
   * @param {Partial<typeof BLANK>} fields saved unless another tab has answered that question
   */
  #note(question, fields) {
    this.#saved.update((work) => this.#question === question && Object.assign(work, fields));
  }

  /**
   * @param {Question} question
   * @param {string} guess
   */
  #answer(question, guess) {
    if (this.#isGrading) return; // the first answer counts
    this.#isGrading = true;
    const { points, isHinted } = this.#saved.work;
    const { step } = question;
    this.#calls.add(async (ask) => {
      /** @type {Grade | Refusal | undefined} */
      const grade = await ask("exercises/grade", { request: this.#request, answer: { step, guess } });
      if (!grade) return;
      this.#isGrading = false;
      this.#slip = grade instanceof Refusal ? grade.message : "";
      if (grade instanceof Refusal) return this.#show(step); // a typing slip costs no point
      this.#note(question, { ...BLANK, points: [...points, grade.correct ? (isHinted ? 0.5 : 1) : 0] });
      const isCut = this.workbench.stage.timeline?.trace.events[step + 1]?.type === "prune";
      this.#feedback = { step: step + (isCut ? 2 : 1), mistake: grade.mistakes[0]?.message };
      this.#show(this.#feedback.step);
    });
  }
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}
