/** The boxes for an evaluation's weights. */

import { html } from "../dom.js";
import { asTyped } from "../format.js";
import { byId } from "../page.js";

export class Weights {
  #container = byId("weights");
  /** @type {Map<string, HTMLInputElement>} by the name of the feature */
  #boxes = new Map();

  /** @param {(weights: ApiRequest | undefined) => void} changed */
  constructor(changed) {
    this.#container.addEventListener("input", () => {
      const pairs = [...this.#boxes].map(([name, box]) => [name, asTyped(box.value)]);
      const filled = pairs.filter(([, weight]) => weight !== undefined);
      changed(filled.length ? Object.fromEntries(filled) : undefined);
    });
  }

  /** @param {Feature[]} features with their default weights */
  offer(features) {
    // Rebuilding the boxes would take the cursor from someone who is typing in one.
    if (features.map(({ name }) => name).join() === [...this.#boxes.keys()].join()) return;
    this.#boxes.clear();
    const labels = features.map(({ name, description, weight }) => {
      const attributes = { inputmode: "text", placeholder: weight, title: description };
      const box = html("input", { ...attributes, "data-field": `weights.${name}` });
      this.#boxes.set(name, box);
      return html("label", { class: "field" }, name.replace("_", " "), box);
    });
    this.#container.replaceChildren(...labels);
  }

  /** @param {ApiRequest} request */
  show({ weights }) {
    const given = /** @type {ApiRequest} */ (weights ?? {});
    for (const [name, box] of this.#boxes)
      if (asTyped(box.value) !== given[name]) box.value = String(given[name] ?? "");
  }
}
