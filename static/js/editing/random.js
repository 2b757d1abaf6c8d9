/** A button that generates a tree, and its settings. Each click takes the next seed. */

import { Endpoint, Refusal } from "../api.js";
import { byId, onClick } from "../dom.js";

/**
 * @param {import("../workbench.js").Workbench} workbench
 * @param {string} path of the endpoint
 * @param {(reply: any) => ApiRequest} changesFor
 * @param {() => ApiRequest} moreFields to send besides the settings
 */
export function listenForRandom(workbench, path, changesFor, moreFields = () => ({})) {
  const trees = new Endpoint(path);
  const panel = byId("random-options");
  const inputs = Object.fromEntries(
    [...panel.querySelectorAll("input")].map((input) => [input.dataset.random, input]),
  );
  let isSeedUsed = false;

  async function generate() {
    isSeedUsed = true;
    const settings = Object.entries(inputs)
      .filter(([, input]) => input.value !== "")
      .map(([field, input]) => [field, input.type === "checkbox" ? input.checked : input.valueAsNumber]);
    const made = await trees.post({ ...moreFields(), ...Object.fromEntries(settings) });
    if (made instanceof Refusal) workbench.form.showFault({ msg: made.message, loc: [] });
    else if (made) workbench.change(changesFor(made), "chosen", 0);
  }

  onClick("random", () => {
    panel.hidden = false;
    if (isSeedUsed) inputs.seed.valueAsNumber = (inputs.seed.valueAsNumber || 0) + 1;
    generate();
  });
  panel.addEventListener("change", generate);
}
