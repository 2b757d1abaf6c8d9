/** Predicting the next step. The player goes no further than the first question that is not yet answered. */

import { Endpoint, Refusal } from "../api.js";
import { button, html } from "../dom.js";

/** @import { Mode } from "../tree/stage.js" */

/** @implements {Mode} */
export class Predicting {
  #asker;
  #grader;
  /** @type {Question[] | undefined} */
  #questions;
  /** @type {number[]} a point for each right answer, or half of one after a hint */
  #points = [];
  #isHinted = false;
  /** @type {{step: number, phase: string, text: string} | undefined} */
  #feedback;

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#asker = new Endpoint(workbench.api, "exercises/questions");
    this.#grader = new Endpoint(workbench.api, "exercises/grade");
  }

  get #key() {
    return `plystep predictions ${JSON.stringify(this.workbench.relevant)}`;
  }

  /**
   * @param {Story} story
   * @param {import("../timeline.js").Timeline} timeline
   */
  retell(story, timeline) {
    document.body.classList.remove("solving");
    this.#grader.cancel();
    [this.#questions, this.#points, this.#isHinted, this.#feedback] = [
      undefined,
      JSON.parse(sessionStorage.getItem(this.#key) ?? "[]"),
      false,
      undefined,
    ];
    this.#loadQuestions();
    // Marks on the scrubber would give the cuts away.
    if (story.phases.length === 0) story.marks = [];
    const scene = story.scene.bind(story);
    story.scene = () => this.#withQuestion(scene(), timeline);
    return story;
  }

  async #loadQuestions() {
    /** @type {{questions: Question[]} | Refusal | undefined} */
    const reply = await this.#asker.post({ request: this.workbench.relevant });
    if (reply instanceof Refusal) this.workbench.form.showFault({ msg: reply.message, loc: [] });
    else if (reply) {
      this.#questions = reply.questions;
      this.workbench.stage.redraw();
    }
  }

  furthest() {
    return this.#questions ? (this.#questions[this.#points.length]?.step ?? Infinity) : 0;
  }

  tap() {
    return false;
  }

  /**
   * @param {Scene} scene
   * @param {import("../timeline.js").Timeline} timeline
   * @returns {Scene}
   */
  #withQuestion(scene, { step, atEnd }) {
    const question = this.#questions?.[this.#points.length];
    const score = `Score: ${this.#points.reduce((sum, points) => sum + points, 0)} of ${this.#points.length}`;
    const told = {
      ...scene,
      tally: question ? `${score} · ${(this.#questions?.length ?? 0) - this.#points.length} to go` : score,
    };
    const feedback = this.#feedback?.step === step ? this.#feedback : undefined;
    if (feedback) told.words = { phase: feedback.phase, parts: [feedback.text] };
    if (question?.step === step && feedback) return { ...told, figure: [this.#onward(question)] };
    if (question?.step === step) {
      const hint = this.#isHinted ? ["\n", html("i", {}, question.hint)] : [];
      const words = { phase: "Your turn", parts: [html("b", {}, question.prompt), ...hint] };
      // Scores beside the children, or the number line, would answer it.
      const chips = scene.chips.filter(({ style }) => style !== "score" && style !== "chosen");
      return { ...told, focus: question.node, chips, words, figure: [this.#form(question)] };
    }
    if (atEnd)
      return { ...told, figure: [html("b", {}, score), button("Start again", () => this.#startAgain())] };
    return { ...told, figure: [...(scene.figure ?? []).slice(0, feedback ? 0 : 1), this.#onward(question)] };
  }

  /** @param {Question | undefined} question */
  #onward(question) {
    const go = () => {
      this.#feedback = undefined;
      this.workbench.stage.jump(question?.step ?? Number.MAX_SAFE_INTEGER);
      this.#focusFigure();
    };
    return button(question ? "Next question" : "To the result", go, "primary");
  }

  #startAgain() {
    sessionStorage.removeItem(this.#key);
    this.workbench.change({}, "chosen", 0);
  }

  #focusFigure() {
    const { player, stage } = this.workbench;
    const control = player.narration.figure.querySelector("input, button");
    (control instanceof HTMLElement ? control : stage.drawing).focus({ preventScroll: true });
  }

  /** @param {Question} question */
  #form(question) {
    const input = html("input", { "aria-label": "Your prediction", autocomplete: "off" });
    const answers = question.choices.length
      ? question.choices.map((choice) => button(choice, () => this.#answer(question, choice)))
      : [input, html("button", { class: "primary" }, "Answer")];
    const hint = button("Hint", () => {
      this.#isHinted = true;
      this.workbench.stage.redraw();
      this.#focusFigure();
    });
    const form = html(
      "form",
      { class: "task question" },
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
   * @param {string} guess
   */
  async #answer({ step }, guess) {
    /** @type {Grade | Refusal | undefined} */
    const grade = await this.#grader.post({ request: this.workbench.relevant, answer: { step, guess } });
    if (!grade) return;
    const { player, stage } = this.workbench;
    if (grade instanceof Refusal) {
      player.narration.caption.append("\n", grade.message); // a typing slip costs no point
      return;
    }
    this.#points.push(grade.correct ? (this.#isHinted ? 0.5 : 1) : 0);
    sessionStorage.setItem(this.#key, JSON.stringify(this.#points));
    this.#isHinted = false;
    const [mistake] = grade.mistakes;
    const shown = stage.timeline?.trace.events[step + 1]?.type === "prune" ? step + 2 : step + 1;
    this.#feedback = undefined;
    stage.jump(shown);
    const text = mistake?.message ?? player.narration.caption.textContent ?? "";
    this.#feedback = { step: stage.timeline?.step ?? shown, phase: mistake ? "Not yet" : "Correct", text };
    stage.redraw();
    this.#focusFigure();
  }
}
