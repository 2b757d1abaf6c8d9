/** The Random button and its settings. */

import { Endpoint, Refusal } from "../api.js";
import { byId, onClick } from "../dom.js";

/** @param {import("../workbench.js").Workbench} workbench */
export function listenForRandom(workbench) {
  const trees = new Endpoint("trees/random");
  const panel = byId("random-options");
  const inputs = Object.fromEntries(
    [...panel.querySelectorAll("input")].map((input) => [input.dataset.random, input]),
  );
  let isSeedUsed = false;

  async function generate() {
    isSeedUsed = true;
    const fields = Object.entries(inputs).map(([field, input]) => [field, input.valueAsNumber]);
    /** @type {{text: string} | Refusal | undefined} */
    const made = await trees.post(Object.fromEntries(fields));
    if (made instanceof Refusal) workbench.form.showFault({ msg: made.message, loc: [] });
    else if (made) workbench.change({ tree: made.text, depth: undefined }, "chosen", 0);
  }

  onClick("random", () => {
    panel.hidden = false;
    if (isSeedUsed) inputs.seed.valueAsNumber = (inputs.seed.valueAsNumber || 0) + 1;
    generate();
  });
  panel.addEventListener("change", generate);
  onClick("random-close", () => {
    panel.hidden = true;
    byId("random").focus();
  });
}
