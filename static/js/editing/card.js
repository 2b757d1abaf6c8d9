/** The controls on the selected node's card. What is being typed there is never overwritten. */

import { inFull } from "../format.js";
import { byId, onClick } from "../page.js";

const FIELDS = /** @type {const} */ (["value", "name", "move", "probability"]);
/** The box for the value of the child that was just added. */
export const CHILD = "child";
/** @type {Record<string, string>} */
const ACTION_KEYS = { a: "add", A: "add", Delete: "delete", "[": "left", "]": "right" };
/** What Zoom out and Backspace leave in a box. It is no number, so the box gets its value back. */
const NO_NUMBER = /^-*$/;

/** @param {string} field */
const box = (field) => byId(`edit-${field}`, HTMLInputElement);

export class Card {
  /** @type {string | undefined} the field with typing that has not been passed on */
  #draft;
  #beganOnDrawing = false;
  #isLeaf = false;
  #wasTypingValue = false;

  /**
   * @param {import("../tree/stage.js").TreeStage} stage
   * @param {(action: string, to?: string) => void} edit
   */
  constructor(stage, edit) {
    this.stage = stage;
    this.edit = edit;
    stage.details.element.append(byId("editor"));
    for (const field of [...FIELDS, CHILD]) {
      box(field).addEventListener("focus", () => box(field).select());
      box(field).addEventListener("input", () => {
        this.#draft = field;
      });
      // A change to another window is not the end of the typing.
      box(field).addEventListener("blur", () => document.activeElement === box(field) || this.finish());
      box(field).addEventListener("keydown", ({ key }) => {
        if (key === "Escape") this.#abandon();
        if (key === "Enter") this.#beganOnDrawing = false;
        if (key === "Enter" || key === "Escape") stage.focus();
      });
    }
    const type = byId("edit-type", HTMLSelectElement);
    type.addEventListener("change", () => edit("type", type.value));
    for (const action of ["delete", "left", "right"]) onClick(`edit-${action}`, () => this.#act(action));
    onClick("edit-add", () => {
      this.#act("add");
      box(CHILD).focus();
    });
    stage.drawing.addEventListener("keydown", (event) => this.#onKey(event), true);
    stage.drawing.addEventListener("pointerdown", () => {
      this.#wasTypingValue = document.activeElement === box("value");
    });
  }

  get draft() {
    return this.#draft ? { action: this.#draft, to: box(this.#draft).value } : undefined;
  }

  /**
   * Put the caret in a box, after text that has been typed for it.
   * @param {string} field
   * @param {string} text
   */
  resume(field, text) {
    box(field).focus();
    box(field).value = text;
    box(field).setSelectionRange(text.length, text.length);
    this.#draft = field;
  }

  /** Call when another node is chosen. A click from one leaf's box to the next leaf keeps the caret there. */
  goOnTyping() {
    byId("edit-zero").hidden = true;
    if (this.#wasTypingValue && this.#isLeaf) box("value").focus({ preventScroll: true });
    this.#wasTypingValue = false;
  }

  /** Pass on what has been typed. */
  finish() {
    const field = this.#draft;
    if (field && this.#beganOnDrawing && NO_NUMBER.test(box(field).value)) this.#abandon();
    else if (field) {
      box(field).defaultValue = box(field).value;
      this.edit(field, box(field).value.trim());
    }
    [this.#draft, this.#beganOnDrawing] = [undefined, false];
  }

  #abandon() {
    if (this.#draft) box(this.#draft).value = box(this.#draft).defaultValue;
    this.#draft = undefined;
  }

  /** @param {string} action */
  #act(action) {
    this.finish();
    if (action === "add") this.#write(CHILD, "");
    this.edit(action);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // The editor is not shown with no node chosen, nor in Present, where the keys are the remote's.
    if (!byId("editor").offsetHeight || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const field = !byId("edit-new").hidden ? CHILD : this.#isLeaf && "value";
    // On the drawing 0 is Fit. It goes into the box only if the next key shows that it began a number.
    const followsZero = !byId("edit-zero").hidden;
    byId("edit-zero").hidden = !field || event.key !== "0";
    this.#wasTypingValue = false;
    if (event.key === "0") return;
    if (field && followsZero && /^([\d.,]|Enter)$/.test(event.key)) {
      event.stopImmediatePropagation();
      this.resume(field, "0");
      if (event.key === "Enter") this.stage.focus();
    } else if (field && /^([-\d.,]|Backspace)$/.test(event.key)) {
      event.stopPropagation(); // the key goes on into the box
      box(field).focus();
      this.#beganOnDrawing = true;
    } else if (event.key === "F2") {
      box("name").focus();
    } else if (event.key in ACTION_KEYS) {
      event.preventDefault();
      this.#act(ACTION_KEYS[event.key]);
    }
  }

  /**
   * @param {import("../tree/model.js").TreeModel} model
   * @param {number} id
   * @param {Record<string, string | undefined>} typed by field, what the tree does not have yet
   */
  show(model, id, typed) {
    const node = model.nodes[id];
    for (const field of FIELDS) {
      const content = typed[field] ?? node[field] ?? "";
      this.#write(field, typeof content === "number" ? inFull(content) : content);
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
    const siblings = node.parent === null ? [] : model.children[node.parent];
    const index = siblings.indexOf(id);
    const spent = { delete: index < 0, left: index <= 0, right: index === siblings.length - 1 };
    for (const [action, isSpent] of Object.entries(spent))
      byId(`edit-${action}`).classList.toggle("spent", isSpent);
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  #write(field, text) {
    box(field).defaultValue = text;
    if (field === this.#draft || box(field).value === text) return;
    box(field).value = text;
    if (document.activeElement === box(field)) box(field).select();
  }
}
