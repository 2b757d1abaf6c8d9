/** Editing the selected node. The server rewrites the text, so the text stays the one source of the tree. */

import { hasFocus } from "../dom.js";
import { byId } from "../page.js";
import { Card, CHILD } from "./card.js";
import { Places } from "./places.js";

/** @import { Place } from "./places.js" */

/**
 * @typedef {object} Change
 * @property {Place} place
 * @property {string} action
 * @property {string} [to]
 * @property {Place} [child] the node that it adds
 * @property {string} [fault] why it was refused
 * @property {boolean} [isHeld] whether it is a probability that waits for its siblings' to fit
 */

/** @type {HelpText["keys"]} */
export const EDITING_KEYS = [
  ["A number, then Enter", "Change the chosen leaf’s value, or the new child’s"],
  ["F2, A, Delete, [ ]", "Rename the node, add a child, delete it, move it left or right"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
];

export class Editor {
  places = new Places();
  /** @type {unknown} the tree that was drawn, with the edits since then */
  tree;
  /** @type {Set<Change>} typing that the text does not have, as it is on its way or was refused */
  typed = new Set();
  /** @type {Set<Place>} the outcomes whose probabilities an edit worked out. All others are the user's. */
  workedOut = new Set();
  card;
  /** @type {Place | undefined} */
  selected;
  /** @type {Place | undefined} the child that was last added to it */
  child;
  #unsent = 0;
  #isReselecting = false;
  /** @type {import("./unkept.js").Unkept | undefined} */
  #unkept;

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.card = new Card(workbench.stage, (action, to) => this.edit(action, to));
    workbench.stage.addEventListener("select", () => this.#isReselecting || this.#onSelect());
  }

  /** Call after each new drawing. Whoever is editing keeps their node, and their place in the card. */
  drawn() {
    const { stage, request } = this.workbench;
    const isEditing = this.#unsent || this.places.undrawn.length || hasFocus(stage.element);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const isReloaded = this.tree === undefined && visit?.type === "reload";
    if (request.tree !== this.tree) {
      for (const change of this.typed) if (change.fault) this.typed.delete(change);
      this.workedOut.clear();
      this.#setChild(undefined);
    }
    this.tree = request.tree;
    this.places.undrawn = [];
    const isBlank = stage.view?.model.nodes.length === 1 && !hasFocus(byId("tree"));
    if (!isEditing) this.selected = undefined;
    if (isBlank) this.selected ??= this.places.at([]);
    const path = this.selected?.path;
    if (path) this.#reselect(path);
    this.#unkept?.showFaults();
    if (isReloaded) this.#load().then((unkept) => unkept?.resume());
  }

  /** @param {number[]} path */
  #reselect(path) {
    const [{ stage }, focused] = [this.workbench, document.activeElement];
    if (!stage.view) return;
    const line = stage.view.model.follow(path);
    this.#isReselecting = true;
    stage.select(line.at(-1));
    this.#isReselecting = false;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (line.length <= path.length)
      this.#onSelect(); // it is gone, or below the depth limit
    else if (!this.#unsent) this.showCard();
  }

  async #load() {
    const script = await this.workbench.needs(import("./unkept.js"));
    this.#unkept ??= script && new script.Unkept(this);
    return this.#unkept;
  }

  #onSelect() {
    // Clicking the next node is one way to finish typing, and what was typed belongs to the last one.
    this.card.finish();
    const { view } = this.workbench.stage;
    this.selected =
      view?.selected === undefined ? undefined : this.places.drawnAt(view.model.pathTo(view.selected));
    this.#setChild(undefined);
    this.showCard();
    this.#unkept?.showFaults();
    this.card.goOnTyping();
  }

  /** Tuples and counts are edited in the text, since a node's card has room for one number. */
  get #isEditable() {
    const result = this.workbench.stage.view?.model.trace.result;
    return !result?.utilities && !result?.root_for;
  }

  showCard() {
    this.#load();
    byId("editor").hidden = !this.#isEditable;
    const { view } = this.workbench.stage;
    const own = [...this.typed].filter(({ place }) => place === this.selected);
    const typed = Object.fromEntries(own.map(({ action, to }) => [action, to]));
    if (view?.selected !== undefined && this.selected) this.card.show(view.model, view.selected, typed);
  }

  /** @param {Place | undefined} child */
  #setChild(child) {
    this.child = child;
    byId("edit-new").hidden = !child;
  }

  /**
   * The node is settled now, as the user sees it. Its path is read when the edit's turn comes.
   * @param {string} action
   * @param {string} [to]
   */
  async edit(action, to, place = action === CHILD ? this.child : this.selected) {
    if (!place || !this.#isEditable) return;
    const { workbench, typed } = this;
    const { stage } = workbench;
    const child = action === "add" ? this.places.at() : undefined;
    /** @type {Change} */
    const change = { place, action: action === CHILD ? "value" : action, to, child };
    for (const old of typed) if (old.place === place && old.action === change.action) typed.delete(old);
    if (to === undefined) this.#setChild(child);
    else if (action !== "type") typed.add(change);
    if (action === "delete") stage.select(stage.view?.model.nodes[stage.view.selected ?? 0].parent ?? 0);
    this.#unkept?.showFaults();
    const shown = this.selected;
    this.#unsent++;
    await workbench.enqueue(async (ask) => (await this.#load())?.make(ask, change, shown ?? place));
    this.#unsent--;
    if (this.#unkept && !change.fault) typed.delete(change); // it was dropped with its tree
  }
}
