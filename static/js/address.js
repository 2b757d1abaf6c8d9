/** The address holds the whole view: #v=1&step=12&request={…}. Links must open in every later release. */

const VERSION = "1";
/** What a page shows besides the request: an opponent, a comparison, a kind of practice, one's own pulls. */
const EXTRAS = ["opponent", "against", "mode", "ask", "mine"];
// Browsers refuse a flood of history changes, and a long address is slow to write.
const QUICK_WRITES = { most: 25, milliseconds: 10_000, characters: 8_000 };
const SETTLE_MILLISECONDS = 400;

/** @typedef {{request: ApiRequest, step: number, extras: Extras}} View */

/** @returns {View | Error | undefined} undefined if the address holds no view */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("v") && !fields.has("request")) return undefined;
  if (fields.get("v") !== VERSION) return new Error("This link was made by a newer release of Plystep.");
  try {
    const request = JSON.parse(fields.get("request") ?? "");
    if (request?.constructor === Object)
      return {
        request,
        step: Math.trunc(Number(fields.get("step"))) || 0,
        extras: Object.fromEntries(EXTRAS.map((name) => [name, fields.get(name) ?? undefined])),
      };
  } catch {
    // reported below
  }
  return new Error("This link is damaged, or was cut short when it was copied.");
}

/**
 * @param {ApiRequest} request
 * @param {number} step
 */
export function fragment(request, step) {
  return assemble(encode(request), step);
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
 */
function assemble(encoded, step) {
  return `#v=${VERSION}&step=${step}&request=${encoded}`;
}

export class Address {
  #encoded = "";
  #step = 0;
  #timer = 0;
  /** @type {number[]} */
  #recentWrites = [];

  /**
   * @param {View} view
   * @param {boolean} isNewEntry whether Back should return to the view before this one
   */
  setView({ request, step, extras }, isNewEntry) {
    if (isNewEntry && this.#timer) this.flush();
    const more = EXTRAS.filter((name) => extras[name]).map(
      (name) => `&${name}=${encodeURIComponent(extras[name] ?? "")}`,
    );
    this.#encoded = encode(request) + more.join("");
    this.#step = step;
    if (isNewEntry) history.pushState(null, "", this.#fragment());
    else this.flush();
  }

  /** @param {number} step */
  setStep(step) {
    if (step === this.#step || !this.#encoded) return;
    this.#step = step;
    const now = performance.now();
    this.#recentWrites = this.#recentWrites.filter((time) => now - time < QUICK_WRITES.milliseconds);
    if (this.#recentWrites.length < QUICK_WRITES.most && this.#encoded.length < QUICK_WRITES.characters) {
      this.#recentWrites.push(now);
      this.flush();
    } else {
      this.forget();
      this.#timer = setTimeout(() => this.flush(), SETTLE_MILLISECONDS);
    }
  }

  /** Write now whatever is waiting to be written. */
  flush() {
    this.forget();
    // With a big tree in it, even writing the same address takes a noticeable time.
    if (this.#encoded && location.hash !== this.#fragment()) history.replaceState(null, "", this.#fragment());
  }

  /** Drop whatever is waiting, as the browser has moved to another entry. */
  forget() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #fragment() {
    return assemble(this.#encoded, this.#step);
  }
}
