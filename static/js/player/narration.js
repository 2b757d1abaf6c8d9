/** The words for the current step: its phase, caption, figure and line of pseudocode. */

import { caption } from "../captions.js";
import { button, fill, html } from "../dom.js";

export class Narration {
  caption = html("p", { class: "caption", role: "status" });
  figure = html("div", { class: "figure" });
  #phases = html("p", { class: "phases" });
  #pseudocode;
  /** The player's own panel of pseudocode, and its button, for where no page is around it. */
  code = html("section", { class: "code", "aria-label": "Pseudocode", tabindex: 0, hidden: "" }, html("div"));
  codeButton = fill(
    button("Code", () => this.#toggleCode(), "show-code"),
    { "aria-pressed": "false", title: "Show the pseudocode" },
  );
  /** @type {() => HTMLElement[]} */
  #rows = () => [];
  element = html(
    "section",
    { class: "narration", "aria-label": "This step" },
    html("div", { class: "words" }, this.#phases, this.caption),
    this.figure,
  );

  /** @param {HTMLElement | undefined} pseudocode where to write it, if anywhere */
  constructor(pseudocode) {
    this.#pseudocode = pseudocode;
  }

  /** @param {string} text to show in place of the caption, until the next step */
  say(text) {
    this.caption.textContent = text;
  }

  /**
   * @param {import("../timeline.js").Timeline} timeline
   * @param {Pacing} story
   * @param {Pick<Scene, "figure" | "words">} scene
   */
  show({ line, event, trace }, story, { figure = [], words }) {
    const current = words?.phase ?? line.phase;
    const phases = story.phases.includes(current) ? story.phases : [current];
    this.#phases.replaceChildren(
      ...phases.map((phase) =>
        html("span", { "data-phase": phase, "aria-current": phase === current ? "step" : undefined }, phase),
      ),
    );
    this.caption.replaceChildren(...(words?.parts ?? caption(line.caption, event ?? trace.result, trace)));
    // Putting back what is already there would take the focus from it.
    const shown = [...this.figure.children];
    const isSame = shown.length === figure.length && shown.every((each, index) => each === figure[index]);
    if (!isSame) this.figure.replaceChildren(...figure);
    this.#rows = () => currentFunction(trace.script.pseudocode, line.rows);
    this.#writeCode();
    keepChosenScoreInView(this.figure);
  }

  #toggleCode() {
    this.codeButton.setAttribute("aria-pressed", String(!this.code.toggleAttribute("hidden")));
    this.#writeCode();
  }

  #writeCode() {
    for (const place of [this.#pseudocode, this.code.hidden ? undefined : this.code.firstElementChild]) {
      place?.replaceChildren(...this.#rows());
      keepMarkedRowInView(place?.parentElement);
    }
  }
}

/**
 * Scrolls this panel alone: scrollIntoView would also scroll the form that the user is working in.
 * @param {HTMLElement | null | undefined} panel
 */
function keepMarkedRowInView(panel) {
  const row = panel?.querySelector("[aria-current]");
  if (panel && row instanceof HTMLElement)
    panel.scrollTop = row.offsetTop + 2 * row.offsetHeight - panel.clientHeight;
}

/** @param {HTMLElement} figure which may hold a table of UCB scores, wider than there is room for */
function keepChosenScoreInView(figure) {
  const frame = figure.querySelector(".scores");
  const cell = frame?.querySelector("th.chosen");
  if (frame && cell instanceof HTMLElement)
    frame.scrollLeft = cell.offsetLeft + cell.offsetWidth * 2 - frame.clientWidth;
}

/**
 * The function that the marked rows are in. Blank rows separate functions.
 * @param {string[]} pseudocode
 * @param {number[]} marked
 */
function currentFunction(pseudocode, marked) {
  const start = pseudocode.lastIndexOf("", marked[0]) + 1;
  const end = [...pseudocode, ""].indexOf("", start);
  return pseudocode
    .slice(start, end)
    .map((text, offset) =>
      html("code", { "aria-current": marked.includes(start + offset) ? "step" : undefined }, text),
    );
}
