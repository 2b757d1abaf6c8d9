/** What the student has written on the tree. */

import { Saved, treeOf } from "./saved.js";

/** @typedef {"value" | "alpha" | "beta"} Box */
/** @typedef {{written: Record<string, Partial<Record<Box, string>>>, cuts: number[], move?: number}} Marks */

/** @extends {Saved<Marks>} */
export class Sheet extends Saved {
  /** @param {Trace} [trace] */
  constructor(trace) {
    super(trace ? [trace.form ?? trace.algorithm, treeOf(trace)] : null, { written: {}, cuts: [] });
  }

  /**
   * @param {number} node
   * @param {Box} box
   */
  read(node, box) {
    return this.work.written[node]?.[box] ?? "";
  }

  /**
   * @param {number} node
   * @param {Box} box
   * @param {string} text
   */
  write(node, box, text) {
    this.update(({ written }) => {
      written[node] = { ...written[node], [box]: text };
    });
  }

  get cuts() {
    return this.work.cuts;
  }

  /** @param {number} node */
  toggleCut(node) {
    const isCut = this.cuts.includes(node);
    this.update((marks) => {
      marks.cuts = marks.cuts.filter((cut) => cut !== node).concat(isCut ? [] : node);
    });
  }

  get move() {
    return this.work.move;
  }

  /** @param {number} node */
  toggleMove(node) {
    const move = this.move === node ? undefined : node;
    this.update((marks) => Object.assign(marks, { move }));
  }
}
