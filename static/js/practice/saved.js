/** A student's work on one exercise, kept in the browser so that it outlasts the tab. */

const PREFIX = "plystep practice ";
/** Past either limit, the exercises that were worked on longest ago are forgotten. */
const MOST_EXERCISES = 100;
const MOST_CHARACTERS = 1_000_000;
/** A prime that is small enough to keep a fingerprint's arithmetic exact. */
const MODULUS = 2 ** 45 - 55;

/** @type {Map<string, string>} what the browser would not store, for as long as the page is open */
const unstored = new Map();

/**
 * What a tree is, however its text was written and whatever its nodes are called.
 * @param {Trace} trace
 */
export function treeOf({ nodes, result }) {
  const shape = nodes.map(({ parent, type, value, probability }) => [parent, type, value, probability]);
  const more = nodes.flatMap(
    ({ utilities, total, visits }) => utilities ?? (visits === undefined ? [] : [total, visits]),
  );
  return [shape, result.depth, ...more];
}

/** @template {object} Work */
export class Saved {
  #key;
  #blank;
  /** @type {{work: Work, earlier?: Work[]}} `earlier` has what each new start put aside, the latest last */
  #record;

  /**
   * @param {unknown} exercise anything that tells it from every other
   * @param {Work} blank
   */
  constructor(exercise, blank) {
    this.#key = PREFIX + fingerprint(JSON.stringify(exercise));
    this.#blank = blank;
    this.#record = read(this.#key) ?? { work: structuredClone(blank) };
  }

  get work() {
    return this.#record.work;
  }

  get isBlank() {
    return JSON.stringify(this.work) === JSON.stringify(this.#blank);
  }

  get hasPrevious() {
    return Boolean(this.#record.earlier?.length);
  }

  /** Whether closing the page would lose the work. */
  get isAtRisk() {
    return unstored.has(this.#key);
  }

  /** @param {Saved<Work>} other */
  isSameExercise(other) {
    return this.#key === other.#key;
  }

  /** @param {(work: Work) => unknown} change */
  update(change) {
    this.#record = read(this.#key) ?? this.#record; // another tab may have added to it
    change(this.work);
    write(this.#key, JSON.stringify({ ...this.#record, at: Date.now() }));
  }

  startAgain() {
    this.update((work) => {
      const { earlier = [] } = this.#record;
      if (!this.isBlank) this.#record = { work: structuredClone(this.#blank), earlier: [...earlier, work] };
    });
  }

  /** The present work goes behind the rest, so that each comes round in turn and nothing is lost. */
  bringBack() {
    this.update((work) => {
      const earlier = [...(this.isBlank ? [] : [work]), ...(this.#record.earlier ?? [])];
      this.#record = { work: earlier.pop() ?? work, earlier };
    });
  }
}

/** @param {string} text */
function fingerprint(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 131 + text.charCodeAt(index)) % MODULUS;
  return sum;
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null; // site data is blocked
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    makeRoom(key, text.length);
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text); // site data is blocked, or full
  }
}

/**
 * @param {string} key
 * @param {number} size of what is about to be stored there
 */
function makeRoom(key, size) {
  const others = Object.keys(localStorage)
    .filter((other) => other.startsWith(PREFIX) && other !== key)
    .map((other) => ({ other, at: read(other)?.at ?? 0 }))
    .sort((a, b) => b.at - a.at);
  let total = size;
  others.forEach(({ other }, newer) => {
    total += localStorage.getItem(other)?.length ?? 0;
    if (newer + 1 >= MOST_EXERCISES || total > MOST_CHARACTERS) localStorage.removeItem(other);
  });
}
