/** The player's buttons and scrubber. */

import { byId, onClick } from "../dom.js";
import { countUpTo } from "../sorted.js";

/** @import { Timeline } from "../timeline.js" */

const STEP_MILLISECONDS = 1300;
const MOST_MARKS = 300;

export class Player {
  /** @type {{timeline: Timeline, story: Pacing, counting: Pacing} | undefined} */
  #loaded;
  #timer = 0;
  #scrubber = byId("scrubber", HTMLInputElement);

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    /** @type {Record<string, (timeline: Timeline, story: Pacing) => number>} */
    const targets = {
      first: () => 0,
      back: ({ step }) => step - 1,
      forward: ({ step }) => step + 1,
      last: ({ last }) => last,
      "next-mark": ({ step, last }, { marks }) => marks[countUpTo(marks, step)] ?? last,
      over: ({ step }, story) => Math.max(step + 1, story.stepOver()),
    };
    for (const [id, target] of Object.entries(targets)) {
      onClick(id, () => this.#loaded && this.jump(target(this.#loaded.timeline, this.#loaded.story)));
    }
    onClick("play", () => (this.#timer ? this.pause() : this.#play()));
    this.#scrubber.addEventListener("input", () => this.jump(this.#scrubber.valueAsNumber));
  }

  /**
   * @param {Timeline} timeline
   * @param {Pacing} story
   * @param {Pacing} [counting] the story of that timeline, which in a comparison may be the other one
   */
  load(timeline, story, counting = story) {
    this.pause();
    this.#loaded = { timeline, story, counting };
    this.#scrubber.max = String(timeline.last);
    byId("next-mark").textContent = story.markName;
    byId("next-mark").hidden = story.marks.length === 0;
    const marked = story.phases.length ? [] : story.marks;
    const places = new Set(
      marked.map((step) => Math.round((step / timeline.last) * MOST_MARKS) / MOST_MARKS),
    );
    byId("marks", SVGPathElement).setAttribute(
      "d",
      [...places].map((place) => `M${place * 1000} 0v1`).join(""),
    );
  }

  /** Show where the timeline is. */
  update() {
    if (!this.#loaded) return;
    const { timeline, counting } = this.#loaded;
    this.#scrubber.value = String(timeline.step);
    this.#scrubber.setAttribute("aria-valuetext", `${timeline.step} of ${timeline.last}`);
    byId("counter").textContent = counting.counter();
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const id of ["first", "back"]) byId(id).classList.toggle("spent", timeline.step === 0);
    for (const id of ["forward", "last", "next-mark", "over"])
      byId(id).classList.toggle("spent", timeline.atEnd);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.goTo(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    byId("play").textContent = "Play";
    byId("caption").removeAttribute("aria-live");
  }

  #play() {
    if (!this.#loaded) return;
    const { timeline } = this.#loaded;
    byId("play").textContent = "Pause";
    const advance = () => {
      const speed = Number(byId("speed", HTMLSelectElement).value);
      // A screen reader could not keep up.
      byId("caption").setAttribute("aria-live", speed > 1 ? "off" : "polite");
      this.goTo(timeline.atEnd ? 0 : timeline.step + 1);
      // Stepping may itself have paused, to wait for an answer.
      if (timeline.atEnd || byId("play").textContent === "Play") this.pause();
      else this.#timer = setTimeout(advance, STEP_MILLISECONDS / speed);
    };
    advance();
  }
}
