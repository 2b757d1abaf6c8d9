/** The boxes for an evaluation's weights. */

import { html } from "../dom.js";
import { asTyped } from "../format.js";
import { byId } from "../page.js";

/**
 * @param {Feature[]} features with their default weights
 * @param {ApiRequest} request
 * @param {(weights: ApiRequest | undefined) => void} changed
 */
export function showWeights(features, request, changed) {
  const container = byId("weights");
  // Rebuilding the boxes would take the cursor from someone who is typing in one.
  if (container.contains(document.activeElement)) return;
  const given = /** @type {ApiRequest} */ (request.weights ?? {});
  const boxes = features.map(({ name, description, weight }) =>
    html("input", {
      inputmode: "text",
      "data-field": `weights.${name}`,
      placeholder: weight,
      title: description,
      value: String(given[name] ?? ""),
    }),
  );
  container.oninput = () => {
    const pairs = features.map(({ name }, index) => [name, asTyped(boxes[index].value)]);
    const filled = pairs.filter(([, weight]) => weight !== undefined);
    changed(filled.length ? Object.fromEntries(filled) : undefined);
  };
  container.replaceChildren(
    ...features.map(({ name }, index) =>
      html("label", { class: "field" }, name.replace("_", " "), boxes[index]),
    ),
  );
}
