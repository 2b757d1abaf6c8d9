/**
 * Looks after what was typed on the cards and is not in the tree's text: says why, and carries it over a
 * reload. Loaded when a node is first chosen.
 */

import { byId } from "../page.js";
import { CHILD } from "./card.js";
import { send } from "./send.js";

/** @import { Change, Editor } from "./editor.js" */

const KEY = "plystep unkept";

/**
 * @typedef {{path: number[] | undefined, action: string, to?: string}} Typing
 * @typedef {{tree?: string, selected?: number[], entered?: Typing[], draft?: Typing}} Carried
 */

export class Unkept {
  #isFaultInForm = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    byId("editor").addEventListener("keydown", ({ key }) => key === "Escape" && this.#giveUp(), true);
    addEventListener("pagehide", () => this.#store());
  }

  /**
   * @param {import("../actions.js").Ask} ask
   * @param {Change} change
   * @param {Change["place"]} shown the node whose card the change left open
   */
  async make(ask, change, shown) {
    change.fault = await send(this.editor, ask, change);
    if (!change.fault) this.editor.typed.delete(change);
    // A refused button has nothing to keep, so it is reported once.
    const isButton = change.to === undefined || change.action === "type";
    this.showFaults(isButton ? [{ ...change, place: shown }] : []);
  }

  #store() {
    const { card, child, selected, typed, tree } = this.editor;
    const { draft } = card;
    const path = (draft?.action === CHILD ? child : selected)?.path;
    const entered = [...typed].map(({ place, action, to }) => ({ path: place.path, action, to }));
    /** @type {Carried} */
    const carried = {
      tree: JSON.stringify(tree),
      selected: path,
      entered,
      draft: draft && { ...draft, path },
    };
    try {
      if (draft || entered.length) sessionStorage.setItem(KEY, JSON.stringify(carried));
    } catch {
      // Site data is blocked or full.
    }
  }

  /** Go on with the typing that a reload interrupted. */
  resume() {
    const { editor } = this;
    const { stage } = editor.workbench;
    const { tree, selected, entered = [], draft } = takeCarried();
    if (tree !== JSON.stringify(editor.tree)) return;
    if (selected) stage.select(stage.view?.model.follow(selected).at(-1));
    for (const { path, action, to } of entered) editor.edit(action, to, editor.places.at(path));
    editor.showCard();
    if (draft?.path) editor.card.resume(draft.action === CHILD ? "value" : draft.action, draft.to ?? "");
  }

  /** Escape gives up what was refused on this card. */
  #giveUp() {
    const { typed } = this.editor;
    for (const change of typed) if (change.fault && this.#isOnCard(change)) typed.delete(change);
    this.editor.showCard();
    this.showFaults();
  }

  /** @param {Change} change */
  #isOnCard({ place }) {
    return place === this.editor.selected || place === this.editor.child;
  }

  /**
   * A refusal is on its own node's card. While that is closed, it is under the tree's text.
   * @param {Change[]} more
   */
  showFaults(more = []) {
    const { form, stage, isCurrent } = this.editor.workbench;
    const refused = [...this.editor.typed, ...more]
      .filter(({ fault, place }) => fault && place.path)
      .reverse();
    const here = refused.find((change) => this.#isOnCard(change));
    byId("edit-error").textContent = here?.fault ?? "";
    byId("edit-error").hidden = !here;
    // A fault in the text itself comes first.
    const [elsewhere] = here || !isCurrent ? [] : refused;
    const model = stage.view?.model;
    if (elsewhere && model) {
      const { name, value } = model.nodes[model.follow(elsewhere.place.path ?? []).at(-1) ?? 0];
      const node = name ?? `The leaf ${model.write(value ?? 0)}`;
      form.showFault({ msg: `${node} is not changed yet. ${elsewhere.fault}`, loc: [] });
    } else if (this.#isFaultInForm && isCurrent) form.showFault();
    this.#isFaultInForm = Boolean(elsewhere);
  }
}

/** @returns {Carried} */
function takeCarried() {
  try {
    const carried = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(carried ?? "{}");
  } catch {
    return {}; // site data is blocked
  }
}
