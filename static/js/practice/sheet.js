/** What the student has written on the tree. It is kept for as long as the tab is open, so a reload loses nothing. */

/** @typedef {"value" | "alpha" | "beta"} Box */

export class Sheet {
  /** @type {{written: Record<string, Partial<Record<Box, string>>>, cuts: number[], move?: number}} */
  #marks = { written: {}, cuts: [] };

  /** @param {ApiRequest} request */
  constructor({ tree, root, depth, algorithm }) {
    this.key = `plystep ${JSON.stringify([tree, root, depth, algorithm])}`;
    this.#marks = JSON.parse(sessionStorage.getItem(this.key) ?? "null") ?? this.#marks;
  }

  /**
   * @param {number} node
   * @param {Box} box
   */
  read(node, box) {
    return this.#marks.written[node]?.[box] ?? "";
  }

  /**
   * @param {number} node
   * @param {Box} box
   * @param {string} text
   */
  write(node, box, text) {
    this.#marks.written[node] = { ...this.#marks.written[node], [box]: text };
    this.#save();
  }

  get cuts() {
    return this.#marks.cuts;
  }

  /** @param {number} node */
  toggleCut(node) {
    this.#marks.cuts = this.cuts.includes(node)
      ? this.cuts.filter((cut) => cut !== node)
      : [...this.cuts, node];
    this.#save();
  }

  get move() {
    return this.#marks.move;
  }

  /** @param {number} node */
  toggleMove(node) {
    this.#marks.move = this.move === node ? undefined : node;
    this.#save();
  }

  clear() {
    this.#marks = { written: {}, cuts: [] };
    this.#save();
  }

  #save() {
    sessionStorage.setItem(this.key, JSON.stringify(this.#marks));
  }
}
