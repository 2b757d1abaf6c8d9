/** Editing the selected node. The server rewrites the text, so the text stays the one source of the tree. */

import { Endpoint, Refusal } from "../api.js";
import { hasFocus } from "../dom.js";
import { show } from "../format.js";
import { byId, onClick } from "../page.js";
import { END } from "../workbench.js";

const FIELDS = /** @type {const} */ (["value", "name", "move", "probability"]);
/** @type {Record<string, string>} */
const ACTION_KEYS = { a: "add", Delete: "delete", Backspace: "delete", "[": "left", "]": "right" };
/** @type {HelpText["keys"]} */
export const EDITING_KEYS = [
  ["A number, then Enter", "Change the chosen node’s value"],
  ["F2, A, Delete, [ ]", "Rename it, add a child, delete it, move it left or right"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
];

/** @param {string} field */
const box = (field) => byId(`edit-${field}`, HTMLInputElement);

export class Editor {
  #edits;
  /** Each edit starts from the text that the one before produced. */
  #queue = Promise.resolve();
  /** @type {number[] | undefined} */
  #path;
  #isLeaf = false;

  /** @param {import("../workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.#edits = new Endpoint(workbench.api, "trees/edit");
    const { stage } = workbench;
    stage.details.element.append(byId("editor"));
    stage.addEventListener("select", () => this.#showSelected());
    for (const field of FIELDS) {
      box(field).addEventListener("focus", () => box(field).select());
      box(field).addEventListener("blur", () => this.#commit(field));
      box(field).addEventListener("keydown", ({ key }) => {
        if (key === "Escape") box(field).value = box(field).defaultValue;
        if (key === "Enter" || key === "Escape") stage.focus();
      });
    }
    const type = byId("edit-type", HTMLSelectElement);
    type.addEventListener("change", () => this.#edit("type", type.value));
    for (const action of new Set(Object.values(ACTION_KEYS)))
      onClick(`edit-${action}`, () => this.#edit(action));
    stage.drawing.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.workbench.stage.details.element.hidden || event.metaKey || (event.ctrlKey && !event.altKey))
      return;
    if (/^[-\d.]$/.test(event.key) && this.#isLeaf) {
      event.stopPropagation(); // the key goes on into the box, and not to the zoom shortcuts
      box("value").focus();
    } else if (event.key === "F2") {
      box("name").focus();
    } else if (event.key in ACTION_KEYS) {
      event.preventDefault();
      byId(`edit-${ACTION_KEYS[event.key]}`).click();
    }
  }

  #showSelected() {
    // Clicking the next node is one way to finish typing, and what was typed belongs to the last one.
    for (const field of FIELDS) this.#commit(field);
    const { view } = this.workbench.stage;
    byId("edit-error").hidden = true;
    this.#path = view?.selected === undefined ? undefined : view.model.pathTo(view.selected);
    if (view?.selected === undefined) return;
    const node = view.model.nodes[view.selected];
    const siblings = node.parent === null ? [] : view.model.children[node.parent];
    for (const field of FIELDS) {
      const content = node[field] ?? "";
      box(field).value = box(field).defaultValue = typeof content === "number" ? show(content) : content;
    }
    this.#isLeaf = node.terminal ?? false;
    byId("edit-value-title").textContent = this.#isLeaf ? "Value" : "Estimate";
    byId("edit-type", HTMLSelectElement).value = node.type;
    const absent = {
      move: node.parent === null,
      probability: node.probability === undefined,
      type: node.terminal,
    };
    for (const [field, isAbsent] of Object.entries(absent)) {
      byId(`edit-${field}`).parentElement?.toggleAttribute("hidden", isAbsent === true);
    }
    const index = siblings.indexOf(node.id);
    const spent = { delete: index < 0, left: index <= 0, right: index === siblings.length - 1 };
    for (const [action, isSpent] of Object.entries(spent))
      byId(`edit-${action}`).classList.toggle("spent", isSpent);
  }

  /** @param {string} field */
  #commit(field) {
    const { value, defaultValue } = box(field);
    if (value === defaultValue) return;
    box(field).defaultValue = value;
    this.#edit(field, value.trim());
  }

  /**
   * @param {string} action
   * @param {string} [to]
   */
  #edit(action, to) {
    const pathWhenTyped = to === undefined ? undefined : this.#path;
    this.#queue = this.#queue.then(() => this.#send(pathWhenTyped ?? this.#path, action, to));
  }

  /**
   * @param {number[] | undefined} path
   * @param {string} action
   * @param {string | undefined} to
   */
  async #send(path, action, to) {
    const { workbench } = this;
    const { tree } = workbench.request;
    const text = typeof tree === "string" ? tree : JSON.stringify(tree);
    if (!path) return;
    if (!workbench.isCurrent)
      return this.#refuse("This drawing is out of date. Correct the text, or undo, first.");
    /** @type {EditedTree | Refusal | undefined} */
    const edited = await this.#edits.post({ text, path, action, to });
    if (!edited || workbench.request.tree !== tree) return;
    if (edited instanceof Refusal) return this.#refuse(edited.message);

    const hadFocus = hasFocus(workbench.stage.details.element) ? document.activeElement : undefined;
    await workbench.change({ tree: edited.text }, "chosen", END);
    const { view } = workbench.stage;
    // Meanwhile the user may have chosen another node, or none.
    const next = this.#path === path ? edited.path : this.#path;
    if (!view || !next || !workbench.isCurrent) return;
    workbench.stage.select(view.model.follow(next).at(-1));
    if (hadFocus instanceof HTMLElement && document.activeElement === document.body) hadFocus.focus();
  }

  /** @param {string} message */
  #refuse(message) {
    byId("edit-error").textContent = message;
    byId("edit-error").hidden = false;
  }
}
