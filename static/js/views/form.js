/** Keeps the side panel's controls and the request in step. */

import { button } from "../dom.js";
import { asTyped } from "../format.js";
import { byId, catalogue } from "../page.js";
import { selectText, showIgnored } from "./ignored.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** The fields that the Convention menu sets. */
export const CONVENTION = ["preset", "cutoff", "returns", "update_first"];
const TYPED = "textarea, [inputmode]";

export class Form {
  #form = byId("controls", HTMLFormElement);
  #error = byId("error");
  /** Whether the request is the user's own, and not an example as it comes. */
  isOwn = false;
  /** @type {string[]} what the last tree drawn has that calls for more controls */
  features = [];

  /**
   * @param {object} listeners
   * @param {(fields: ApiRequest, how: "typed" | "chosen") => void} listeners.changed
   * @param {(request: ApiRequest) => void} listeners.exampleChosen
   * @param {() => void} listeners.textReplaced most of a text box is about to be typed or pasted over
   */
  constructor({ changed, exampleChosen, textReplaced }) {
    this.#form.addEventListener("beforeinput", ({ target: box }) => {
      if (box instanceof HTMLTextAreaElement && 2 * (box.selectionEnd - box.selectionStart) >= box.textLength)
        textReplaced();
    });
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    document
      .getElementById("to-input")
      ?.addEventListener("click", () => this.#form.querySelector("textarea")?.focus());
    this.#form.addEventListener("input", ({ target }) => {
      const control = /** @type {Control} */ (target);
      if (control.name) {
        const isTyped = control.matches(TYPED);
        changed(this.spelledOut({ [control.name]: readControl(control) }), isTyped ? "typed" : "chosen");
      } else if (control instanceof HTMLSelectElement && control.selectedOptions[0].dataset.request) {
        exampleChosen(requestOf(control.selectedOptions[0]));
      }
    });
    // After a click on an algorithm, the arrow keys should step and not pick the next algorithm.
    this.#form.addEventListener("click", ({ target, detail }) => {
      if (detail && target instanceof HTMLInputElement && target.type === "radio") target.blur();
    });
  }

  /** The names of the boxes that take pasted text. */
  get texts() {
    return [...this.#form.querySelectorAll("textarea")].map(({ name }) => name);
  }

  firstExample() {
    return requestOf(byId("example", HTMLSelectElement).options[0]);
  }

  /**
   * With the fields that its preset stands for, so that the controls show them and can change each.
   * @param {ApiRequest} fields
   * @returns {ApiRequest}
   */
  spelledOut(fields) {
    const option = this.#form.querySelector(`#preset [value="${CSS.escape(String(fields.preset))}"]`);
    return option instanceof HTMLElement ? { ...requestOf(option), ...fields } : fields;
  }

  /** @param {string} field */
  isTyped(field) {
    const typed = this.#controls().filter((control) => control.matches(TYPED));
    return (
      ["game", "algorithm", "world", "weights", "policy", "compare"].includes(field) ||
      typed.some(({ name }) => name === field)
    );
  }

  /** @returns {Control[]} */
  #controls() {
    return [.../** @type {NodeListOf<Control>} */ (this.#form.querySelectorAll("[name]"))];
  }

  /**
   * @param {ApiRequest} request
   * @param {ApiRequest} implied what the pasted text says, for fields that the request leaves out
   */
  show(request, implied) {
    const fields = { algorithm: catalogue.default, ...implied, ...request };
    for (const control of this.#controls()) {
      // In a text box an implied value is a placeholder, or the box could never be emptied to type in.
      const isBox = control instanceof HTMLInputElement && control.type === "text";
      if (isBox) control.dataset.usual ??= control.placeholder;
      if (isBox) control.placeholder = String(implied[control.name] ?? control.dataset.usual);
      writeControl(control, Reflect.get(isBox ? request : fields, control.name));
    }
    for (const group of this.#form.querySelectorAll("[data-for]")) {
      const wanted = group.getAttribute("data-for")?.split(" ") ?? [];
      // With no world named, listed transitions are about named states unless there is a grid.
      const world = request.world ?? (request.transitions && !request.grid ? "states" : "grid");
      group.toggleAttribute("hidden", !wanted.includes(fields.algorithm) && !wanted.includes(String(world)));
    }
    for (const group of this.#form.querySelectorAll("[data-when]")) {
      const controls = this.#controls().filter((control) => group.contains(control));
      const isInUse = controls.some(
        (control) =>
          control.matches(":focus, input:checked") ||
          (!control.matches("[type=radio]") && Reflect.get(fields, control.name) !== undefined),
      );
      group.toggleAttribute(
        "hidden",
        !isInUse && !this.features.includes(group.getAttribute("data-when") ?? ""),
      );
    }
    const shown = Object.fromEntries(this.#controls().map((control) => [control.name, readControl(control)]));
    /** @param {ApiRequest} preset */
    const isShown = (preset) => CONVENTION.slice(1).every((field) => preset[field] === shown[field]);
    // Two presets may differ only in their pseudocode, so the one that is named comes first.
    if (!isShown(this.spelledOut({ preset: request.preset }))) selectMatch("preset", isShown);
    const asked = JSON.stringify(Object.entries(this.relevant(request)).sort());
    selectMatch("example", (example) => JSON.stringify(Object.entries(example).sort()) === asked);
    this.isOwn = !byId("example", HTMLSelectElement).value;
    this.#showTuckedAway({ ...implied, ...this.relevant(request) });
  }

  /**
   * Name the options under "More options" that are in use, so that none changes the answer unseen.
   * @param {ApiRequest} fields
   */
  #showTuckedAway(fields) {
    const more = byId("more", HTMLDetailsElement);
    const unusual = Object.keys(fields).filter((name) => {
      const control = more.querySelector(`[name="${CSS.escape(name)}"], [id="${CSS.escape(name)}"]`);
      const usual = control?.querySelector("option")?.value ?? control?.getAttribute("data-usual");
      return control && !CONVENTION.includes(name) && String(fields[name] ?? usual) !== usual;
    });
    if (unusual.includes("depth") || fields.root === "min") more.open = true;
    byId("more-note").textContent = unusual.length ? `: ${unusual.join(", ").replaceAll("_", " ")}` : "";
  }

  /**
   * The request without the options of other algorithms.
   * @param {ApiRequest} request
   */
  relevant(request) {
    const hidden = request.algorithm
      ? this.#controls().filter((each) => each.closest("[data-for][hidden]"))
      : [];
    const kept = Object.entries(request).filter(
      ([field, value]) => value !== undefined && !hidden.some(({ name }) => name === field),
    );
    return Object.fromEntries(kept);
  }

  /**
   * Show a refusal beside the control at fault, or clear it.
   * @param {Fault} [fault]
   */
  showFault(fault) {
    for (const control of this.#form.querySelectorAll("[aria-invalid]"))
      control.removeAttribute("aria-invalid");
    this.#error.hidden = !fault;
    if (!fault) return;
    const input = this.#controls().find((control) => control instanceof HTMLTextAreaElement);
    const inner = this.#form.querySelector(`[data-field="${CSS.escape(fault.loc.slice(1).join("."))}"]`);
    const control = this.#controls().find(({ name }) => name === fault.loc[1]) ?? inner ?? input;
    if (fault.loc.length) control?.setAttribute("aria-invalid", "true");
    control?.closest("details")?.setAttribute("open", "");
    control?.closest("[data-when]")?.removeAttribute("hidden");
    (control?.closest(".row, .weights") ?? control?.closest(".field"))?.after(this.#error);
    this.#error.replaceChildren(fault.msg);
    this.#error.scrollIntoView({ block: "nearest" });
    const { line, column } = fault;
    if (!line || !column || !(control instanceof HTMLTextAreaElement)) return;
    const goThere = () => selectText(control, line, column, 1);
    this.#error.prepend(button(`Line ${line}, column ${column}:`, goThere, "link"), " ");
  }

  /** @param {Ignored[]} [ignored] */
  showIgnored(ignored = []) {
    for (const box of this.#form.querySelectorAll("textarea"))
      showIgnored(
        box,
        ignored.filter(({ field }) => field === box.name),
      );
  }
}

/**
 * The words that a group of controls may have in `data-when`.
 * @param {Trace} trace
 */
export function featuresOf({ nodes, result, alternatives = [] }) {
  const features = {
    chance: nodes.some(({ type, terminal }) => type === "chance" && !terminal),
    counts: result.root_for,
    tuples: result.utilities || alternatives.some(({ fields }) => fields?.algorithm === "maxn"),
  };
  return Object.entries(features).flatMap(([name, isThere]) => (isThere ? name : []));
}

/**
 * @param {HTMLElement} option
 * @returns {ApiRequest}
 */
export function requestOf(option) {
  return JSON.parse(option.dataset.request ?? "{}");
}

/**
 * Select the entry of a menu that fits, or its last entry, "Your own".
 * @param {string} id
 * @param {(fields: ApiRequest) => boolean} fits
 */
function selectMatch(id, fits) {
  const menu = document.getElementById(id);
  if (!(menu instanceof HTMLSelectElement)) return;
  const index = [...menu.options].findIndex((option) => option.value && fits(requestOf(option)));
  menu.selectedIndex = index < 0 ? menu.length - 1 : index;
}

/** @param {Control} control */
function readControl(control) {
  if (control instanceof HTMLTextAreaElement) return control.value;
  return ["true", "false"].includes(control.value) ? control.value === "true" : asTyped(control.value);
}

/**
 * @param {Control} control
 * @param {unknown} value
 */
function writeControl(control, value) {
  if (control instanceof HTMLInputElement && control.type === "radio")
    control.checked = control.value === value;
  else if (control instanceof HTMLSelectElement) control.value = String(value ?? control.options[0].value);
  else if (readControl(control) !== value) {
    const isRow = Array.isArray(value) && control instanceof HTMLInputElement;
    control.value = isRow
      ? value.join(", ")
      : typeof value === "object" && value
        ? JSON.stringify(value)
        : String(value ?? "");
  }
}
