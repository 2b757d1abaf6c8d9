/** Editing the selected node. The server rewrites the text, so the text stays the one source of the tree. */

import { Refusal } from "../api.js";
import { hasFocus } from "../dom.js";
import { byId } from "../page.js";
import { END } from "../workbench.js";
import { Card, CHILD } from "./card.js";
import { isSibling, Places } from "./places.js";

/** @import { Place } from "./places.js" */

/** @type {HelpText["keys"]} */
export const EDITING_KEYS = [
  ["A number, then Enter", "Change the chosen leaf’s value, or the new child’s"],
  ["F2, A, Delete, [ ]", "Rename the node, add a child, delete it, move it left or right"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
];
const OUT_OF_DATE = "This drawing is out of date. Correct the text, or undo, first.";

export class Editor {
  #card;
  #places = new Places();
  /** @type {Place | undefined} */
  #selected;
  /** @type {Place | undefined} the child that was last added to it */
  #child;
  /** @type {Map<Place, string | null>} typed probabilities: null once the tree has them */
  #probabilities = new Map();
  /** @type {unknown} the tree that was drawn, with the edits since then */
  #tree;
  #unsent = 0;
  #isReselecting = false;

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#card = new Card(workbench.stage, (action, to) => this.#edit(action, to));
    workbench.stage.addEventListener("select", () => this.#isReselecting || this.#onSelect());
  }

  /** Call after each new drawing. Whoever is editing keeps their node, and their place in the card. */
  drawn() {
    const { stage, request } = this.workbench;
    const focused = document.activeElement;
    const isEditing = this.#unsent || this.#places.undrawn.length || hasFocus(stage.element);
    if (request.tree !== this.#tree) {
      this.#probabilities.clear();
      this.#setChild(undefined);
    }
    this.#tree = request.tree;
    this.#places.undrawn = [];
    const isBlank = stage.view?.model.nodes.length === 1 && !hasFocus(byId("tree"));
    if (!isEditing) this.#selected = undefined;
    if (isBlank) this.#selected ??= this.#places.at([]);
    const path = this.#selected?.path;
    if (!path || !stage.view) return;
    const line = stage.view.model.follow(path);
    this.#isReselecting = true;
    stage.select(line.at(-1));
    this.#isReselecting = false;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (line.length <= path.length)
      this.#onSelect(); // it is gone, or below the depth limit
    else if (!this.#unsent) this.#showCard();
  }

  #onSelect() {
    // Clicking the next node is one way to finish typing, and what was typed belongs to the last one.
    this.#card.finish();
    const { view } = this.workbench.stage;
    byId("edit-error").hidden = true;
    this.#selected =
      view?.selected === undefined ? undefined : this.#places.drawnAt(view.model.pathTo(view.selected));
    this.#setChild(undefined);
    this.#showCard();
  }

  #showCard() {
    const { view } = this.workbench.stage;
    if (view?.selected !== undefined && this.#selected)
      this.#card.show(view.model, view.selected, this.#probabilities.get(this.#selected));
  }

  /** @param {Place | undefined} child */
  #setChild(child) {
    this.#child = child;
    byId("edit-new").hidden = !child;
  }

  /**
   * The node is settled now, as the user sees it. Its path is read when the edit's turn comes.
   * @param {string} action
   * @param {string} [to]
   */
  async #edit(action, to) {
    const place = action === CHILD ? this.#child : this.#selected;
    if (!place) return;
    byId("edit-error").hidden = true;
    const child = action === "add" ? this.#places.at() : undefined;
    if (to === undefined) this.#setChild(child);
    const { stage } = this.workbench;
    if (action === "delete") stage.select(stage.view?.model.nodes[stage.view.selected ?? 0].parent ?? 0);
    this.#unsent++;
    await this.workbench.enqueue((ask) =>
      this.#send(ask, place, action === CHILD ? "value" : action, to, child),
    );
    this.#unsent--;
  }

  /**
   * @param {import("../actions.js").Ask} ask
   * @param {Place} place
   * @param {string} action
   * @param {string | undefined} to
   * @param {Place | undefined} child the one that this edit adds
   * @returns {Promise<void>}
   */
  async #send(ask, place, action, to, child) {
    const { workbench } = this;
    if (workbench.request.tree !== this.#tree) await workbench.settled();
    const [{ tree }, { path }] = [workbench.request, place];
    if (tree !== this.#tree) return this.#refuse(OUT_OF_DATE);
    if (!path) return;
    const outcomes = child ? [...path, 0] : path;
    const typed = [...this.#probabilities].filter(([each]) => isSibling(each.path, outcomes));
    const keep = Object.fromEntries(typed.map(([each, probability]) => [each.path?.at(-1), probability]));
    const text = typeof tree === "string" ? tree : JSON.stringify(tree);
    /** @type {EditedTree | Refusal | undefined} */
    const edited = await ask("trees/edit", { text, path, action, to, keep });
    if (!edited) return;
    // Typing in the text meanwhile must not be overwritten.
    if (workbench.request.tree !== tree) return this.#send(ask, place, action, to, child);
    if (edited instanceof Refusal) {
      if (edited.fault.loc[1] === "keep" && to) this.#probabilities.set(place, to);
      return this.#refuse(edited.message);
    }

    if (action === "probability") {
      for (const each of [place, ...typed.map(([sibling]) => sibling)]) this.#probabilities.set(each, null);
      byId("edit-error").hidden = true;
    }
    this.#places.follow({ action, from: path, to: edited.path });
    if (child) child.path = edited.path;
    this.#tree = edited.text;
    workbench.change({ tree: edited.text }, "chosen", END);
  }

  /** @param {string} message */
  #refuse(message) {
    if (this.workbench.stage.details.element.hidden) this.workbench.form.showFault({ msg: message, loc: [] });
    byId("edit-error").textContent = message;
    byId("edit-error").hidden = false;
  }
}
