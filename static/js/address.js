/** The address holds the whole view: #v=1&step=12&request={…}. Links must open in every later release. */

/**
 * In version 1, a step counts the events of a trace that is asked for at once, and so may be folded.
 * In version 2, it counts those of the whole search. A link is written in 1 wherever they agree.
 */
const VERSIONS = ["1", "2"];
/** What a page shows besides the request: a game so far, a comparison, a kind of practice, one's own pulls. */
const EXTRAS = ["opponent", "reply", "earlier", "dice", "against", "mode", "ask", "mine"];
// Safari allows 100 changes to the history in 30 seconds. This makes at most 90.
const WRITES = { inBurst: 30, millisecondsEach: 500 };
/** An address longer than this is slow to write, so its steps are written less often. */
const LONG = { characters: 8_000, milliseconds: 1_000 };
/** Firefox takes no address over 1 MiB. A larger view is kept in the tab's history entry. */
const LONGEST_LINK = 1_000_000;
const IN_THIS_TAB = "#too-large-for-a-link";
export const TOO_LARGE = "This is too large for a link. Use Save, and pass on the file.";
const UNWRITTEN = `unwritten ${location.pathname}`;

/** @typedef {{request: ApiRequest, aside: ApiRequest, step: number, countsFolded: boolean, extras: Extras}} View `aside` has other algorithms' options */

/** @returns {View | Error | undefined} undefined if the address holds no view */
export function readAddress() {
  const hash = takeUnwritten() ?? (location.hash === IN_THIS_TAB ? history.state : location.hash);
  if (typeof hash !== "string") return new Error(TOO_LARGE);
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("v") && !fields.has("request")) return undefined;
  if (!VERSIONS.includes(fields.get("v") ?? ""))
    return new Error("This link was made by a newer release of Plystep.");
  try {
    const request = JSON.parse(fields.get("request") ?? "");
    if (request?.constructor === Object)
      return {
        request,
        aside: JSON.parse(fields.get("aside") ?? "{}"),
        step: Math.trunc(Number(fields.get("step"))) || 0,
        countsFolded: fields.get("v") === "1",
        extras: Object.fromEntries(EXTRAS.map((name) => [name, fields.get(name) ?? undefined])),
      };
  } catch {
    // reported below
  }
  return new Error("This link is damaged, or was cut short when it was copied.");
}

/** The fragment that was still to be written when this page was reloaded. */
function takeUnwritten() {
  try {
    const unwritten = sessionStorage.getItem(UNWRITTEN);
    sessionStorage.removeItem(UNWRITTEN);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return visit.type === "reload" ? unwritten : null;
  } catch {
    return null; // site data is blocked
  }
}

/**
 * @param {ApiRequest} request
 * @param {number} step
 */
export function fragment(request, step, countsFolded = true) {
  return assemble(encode(request), step, countsFolded);
}

/** @param {ApiRequest} request */
function encode(request) {
  // Brackets would end a Markdown link early.
  const escaped = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16)}`;
  return encodeURIComponent(JSON.stringify(request)).replace(/[()'*!]/g, escaped);
}

/**
 * @param {string} encoded
 * @param {number} step
 * @param {boolean} countsFolded
 */
function assemble(encoded, step, countsFolded) {
  return `#v=${countsFolded || step === 0 ? 1 : 2}&step=${step}&request=${encoded}`;
}

export class Address {
  #encoded = "";
  #step = 0;
  #countsFolded = true;
  #isNewEntry = false;
  #timer = 0;
  /** When all the writes so far will have been paid for, at the steady rate. */
  #paidUntil = 0;

  constructor() {
    addEventListener("pagehide", () => {
      try {
        if (this.#timer) sessionStorage.setItem(UNWRITTEN, this.#fragment());
      } catch {
        // Site data is blocked or full, and the address is at most a second behind.
      }
    });
  }

  /**
   * @param {View} view
   * @param {boolean} isNewEntry whether Back should return to the view before this one
   */
  setView({ request, aside, step, countsFolded, extras }, isNewEntry) {
    if (isNewEntry && this.#timer && this.#wait() <= 0) this.#write();
    const more = EXTRAS.filter((name) => extras[name]).map(
      (name) => `&${name}=${encodeURIComponent(extras[name] ?? "")}`,
    );
    if (JSON.stringify(aside) !== "{}") more.push(`&aside=${encode(aside)}`);
    this.#encoded = encode(request) + more.join("");
    [this.#step, this.#countsFolded] = [step, countsFolded];
    this.#isNewEntry ||= isNewEntry;
    this.#writeAfter(this.#wait());
  }

  /**
   * @param {number} step
   * @param {boolean} countsFolded
   */
  setStep(step, countsFolded) {
    if ((step === this.#step && countsFolded === this.#countsFolded) || !this.#encoded) return;
    [this.#step, this.#countsFolded] = [step, countsFolded];
    this.#writeAfter(this.#encoded.length > LONG.characters ? LONG.milliseconds : this.#wait());
  }

  /** The address as it should be, or nothing if it is too long for a link. */
  link() {
    const hash = this.#fragment();
    return hash.length > LONGEST_LINK ? undefined : new URL(this.#encoded ? hash : "", location.href);
  }

  /** Drop whatever is waiting, as the browser has moved to another entry. */
  forget() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isNewEntry] = [0, false];
  }

  /** The milliseconds until a write is allowed. */
  #wait() {
    return this.#paidUntil - performance.now() - (WRITES.inBurst - 1) * WRITES.millisecondsEach;
  }

  /** @param {number} milliseconds a write that is already due is not put off, or playback would put it off for ever */
  #writeAfter(milliseconds) {
    if (milliseconds <= 0) this.#write();
    else this.#timer ||= setTimeout(() => this.#write(), milliseconds);
  }

  #write() {
    const [hash, isNewEntry] = [this.#fragment(), this.#isNewEntry];
    this.forget();
    if (!isNewEntry && hash === (history.state ?? location.hash)) return;
    this.#paidUntil = Math.max(this.#paidUntil, performance.now()) + WRITES.millisecondsEach;
    const [state, address] = hash.length > LONGEST_LINK ? [hash, IN_THIS_TAB] : [null, hash];
    try {
      history[isNewEntry ? "pushState" : "replaceState"](state, "", address);
    } catch (error) {
      console.warn(error); // a browser's own limits must not stop the drawing
    }
  }

  #fragment() {
    return assemble(this.#encoded, this.#step, this.#countsFolded);
  }
}
