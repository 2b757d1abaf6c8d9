/** The player's buttons and scrubber. */

import { button, fill, html, svg } from "../dom.js";
import { countUpTo } from "../sorted.js";

/** @import { Timeline } from "../timeline.js" */

const STEP_MILLISECONDS = 1300;
const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const MOST_TICKS = 48;
const SHORTEST_TICK = 0.2;

export class Transport {
  /** @type {{timeline: Timeline, story: Pacing, counting: Pacing} | undefined} */
  #loaded;
  #isPlaying = false;
  #timer = 0;
  /** @type {number | undefined} a step whose part of the search has yet to come */
  #awaited;
  /** @type {(() => void) | undefined} for a search whose marks are not all known */
  toNextMark;
  /** @type {(() => void)[]} the presses that depend on what that step shows */
  #deferred = [];
  #goTo;
  #caption;
  #scrubber = html("input", { type: "range", "aria-label": "Step", min: 0, max: 0, value: 0 });
  #marks = svg("path");
  #progress = html("progress", { "aria-label": "Getting that part of the search", hidden: "" });
  #counter = html("p", { class: "counter" });
  #speed = html(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), speed === 1, speed === 1)),
  );

  /**
   * @param {(step: number) => void} goTo
   * @param {HTMLElement} caption which a screen reader reads out during slow playback
   */
  constructor(goTo, caption) {
    this.#goTo = goTo;
    this.#caption = caption;
    /** @param {(timeline: Timeline, story: Pacing) => number} target */
    const to = (target) => () => this.#loaded && this.jump(target(this.#loaded.timeline, this.#loaded.story));
    const actions = {
      first: to(() => 0),
      back: to(() => this.#neighbour(-1)),
      forward: to(() => this.#neighbour(1)),
      last: to(({ length }) => length),
      nextMark: this.#onceShown(() => {
        this.pause();
        if (this.toNextMark) this.toNextMark();
        else
          to((timeline, { marks }) =>
            timeline.positionOf(marks[countUpTo(marks, timeline.step)] ?? timeline.last),
          )();
      }),
      over: this.#onceShown(to((_, story) => Math.max(this.#neighbour(1), story.stepOver()))),
    };
    this.buttons = {
      first: iconButton("First step", "M2 2h2v12H2zM14 2v12L5 8z", actions.first),
      back: iconButton("Previous step", "M13 2v12L3 8z", actions.back),
      play: button(
        "Play",
        () => (this.#isPlaying ? this.pause() : this.#onceShown(() => this.#play())()),
        "primary",
      ),
      forward: iconButton("Next step", "M3 2v12l10-6z", actions.forward),
      last: iconButton("Last step", "M12 2h2v12h-2zM2 2v12l9-6z", actions.last),
      nextMark: button("Next cut", actions.nextMark),
      over: button("Step over", actions.over),
    };
    const { first, back, play, forward, last, nextMark, over } = this.buttons;
    const ruler = { viewBox: "0 0 1000 1", preserveAspectRatio: "none", "aria-hidden": "true" };
    this.element = html(
      "section",
      { class: "player", "aria-label": "Player" },
      html("div", { class: "transport" }, first, back, play, forward, last),
      html("div", { class: "transport" }, nextMark, over, this.#speed),
      html("div", { class: "scrubber" }, svg("svg", ruler, this.#marks), this.#scrubber, this.#progress),
      this.#counter,
    );
    this.#scrubber.addEventListener("input", () => this.jump(this.#scrubber.valueAsNumber));
  }

  /**
   * The next step or the one before. With nobody to ask for the steps between, a part's gaps are skipped.
   * @param {1 | -1} by
   */
  #neighbour(by) {
    const timeline = this.#loaded?.timeline;
    return this.toNextMark || !timeline ? this.step + by : timeline.positionOf(timeline.step + by);
  }

  /** @param {() => void} action */
  #onceShown(action) {
    return () => (this.#awaited === undefined ? action() : this.#deferred.push(action));
  }

  /** Carry out the presses that came while a part was on its way. */
  resume() {
    while (this.#awaited === undefined && this.#deferred.length) this.#deferred.shift()?.();
  }

  /** The step that is drawn, though another may be awaited. */
  get shown() {
    return this.#loaded?.timeline.position ?? 0;
  }

  /** Counted in the whole search; in a comparison, in the longer run. */
  get step() {
    return this.#awaited ?? this.shown;
  }

  /**
   * @param {Timeline} timeline
   * @param {Pacing} story
   * @param {Pacing} [counting] the story of that timeline, which in a comparison may be the other one
   */
  load(timeline, story, counting = story) {
    this.pause();
    this.follow(timeline, story, counting);
  }

  /**
   * Likewise for another part of the same search, which does not stop playback.
   * @param {Timeline} timeline
   * @param {Pacing} story
   * @param {Pacing} counting
   */
  follow(timeline, story, counting) {
    this.#loaded = { timeline, story, counting };
    this.#scrubber.max = String(timeline.length);
    const { nextMark, over } = this.buttons;
    nextMark.textContent = story.markName;
    nextMark.hidden = story.marks.length === 0 && !story.hasMarksAfter?.(0);
    over.textContent = story.overName ?? "Step over";
    this.#marks.setAttribute("d", ticks(story, timeline));
  }

  /** @param {number | undefined} step one that cannot be shown yet. Further presses count from it. */
  waitFor(step) {
    this.#awaited =
      step === undefined ? step : Math.max(0, Math.min(step, this.#loaded?.timeline.length ?? 0));
    this.#progress.hidden = step === undefined;
    this.#scrubber.value = String(this.step);
  }

  /** Stop waiting and playing, and forget the presses that were waiting too. */
  giveUp() {
    this.#deferred = [];
    this.waitFor(undefined);
    this.pause();
  }

  /** Show where the timeline is. */
  update() {
    if (!this.#loaded) return;
    const { timeline, counting } = this.#loaded;
    this.#scrubber.value = String(this.step);
    this.#scrubber.setAttribute("aria-valuetext", `${timeline.position} of ${timeline.length}`);
    this.#counter.textContent = counting.counter();
    // Not `disabled`, which would drop the keyboard's focus at either end.
    const { first, back, forward, last, nextMark, over } = this.buttons;
    for (const each of [first, back]) each.classList.toggle("spent", timeline.step === 0);
    for (const each of [forward, last, nextMark, over]) each.classList.toggle("spent", timeline.atEnd);
  }

  /** @param {number} step */
  jump(step) {
    if (this.#awaited !== undefined) this.#deferred = [];
    this.pause();
    this.#goTo(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#isPlaying = false;
    this.buttons.play.textContent = "Play";
    this.#caption.removeAttribute("aria-live");
  }

  #play() {
    if (!this.#loaded) return;
    const isAtEnd = () => this.#awaited === undefined && this.#loaded?.timeline.atEnd;
    let isStarting = true;
    this.#isPlaying = true;
    this.buttons.play.textContent = "Pause";
    const advance = () => {
      const speed = Number(this.#speed.value);
      // Above normal speed, a screen reader could not keep up with the captions.
      this.#caption.setAttribute("aria-live", speed > 1 ? "off" : "polite");
      if (this.#awaited === undefined && (isStarting || !isAtEnd()))
        this.#goTo(isAtEnd() ? 0 : this.#neighbour(1));
      isStarting = false;
      // Stepping may itself have paused, to wait for an answer.
      if (isAtEnd() || !this.#isPlaying) this.pause();
      else this.#timer = setTimeout(advance, STEP_MILLISECONDS / speed);
    };
    advance();
  }
}

/**
 * The scrubber's marks, as a path. Of those too close to tell apart, only the tallest is drawn.
 * @param {Pacing} story
 * @param {Timeline} timeline
 */
function ticks(story, timeline) {
  if (!story.heightOf) return "";
  /** @type {Map<number, {share: number, height: number}>} */
  const tallest = new Map();
  for (const step of story.ticks ?? story.marks) {
    const share = timeline.positionOf(step) / timeline.length;
    const [place, height] = [Math.round(share * MOST_TICKS), story.heightOf(step)];
    if (height > (tallest.get(place)?.height ?? 0)) tallest.set(place, { share, height });
  }
  const highest = Math.max(...[...tallest.values()].map(({ height }) => height));
  return [...tallest.values()]
    .map(({ share, height }) => `M${share * 1000} 1v${-Math.max(SHORTEST_TICK, height / highest)}`)
    .join("");
}

/**
 * @param {string} name
 * @param {string} d the icon's outline
 * @param {() => void} action
 */
function iconButton(name, d, action) {
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d }));
  return fill(button("", action), { "aria-label": name, title: name }, [icon]);
}
