/** Generated trees and exercises. Each click takes the next seed, and a changed setting keeps it. */

import { Endpoint, Refusal } from "../api.js";
import { asTyped } from "../format.js";
import { algorithmOf, byId, catalogue } from "../page.js";

/** @import { Workbench } from "../workbench.js" */

const panel = byId("random-options");
const inputs = Object.fromEntries(
  [...panel.querySelectorAll("input")].map((input) => [input.dataset.random, input]),
);
let isSeedUsed = false;

/** @param {Workbench} workbench */
export function listenForRandomTrees(workbench) {
  const trees = new Endpoint(workbench.api, "trees/random");
  byId("random").onclick = () => {
    panel.hidden = false;
    nextSeed();
  };
  panel.onchange = () => generate(workbench, trees, {}, ({ text }) => ({ tree: text }));
  byId("random-close").onclick = () => {
    panel.hidden = true;
    byId("random").focus();
  };
}

/** @param {Workbench} workbench */
export function listenForExercises(workbench) {
  const exercises = new Endpoint(workbench.api, "exercises");
  byId("random").onclick = nextSeed;
  panel.onchange = () => {
    const { algorithm, cutoff, returns, update_first } = workbench.request;
    const rules = {
      algorithm: algorithmOf({ algorithm })?.family === "depth-first" ? algorithm : catalogue.default,
      cutoff,
      returns,
      update_first,
    };
    generate(workbench, exercises, rules, ({ request }) => ({
      tree: request.tree,
      root: undefined,
      order: undefined,
    }));
  };
}

function nextSeed() {
  if (isSeedUsed) inputs.seed.value = String((Number(inputs.seed.value) || 0) + 1);
  panel.dispatchEvent(new Event("change"));
}

/**
 * @param {Workbench} workbench
 * @param {Endpoint} maker
 * @param {ApiRequest} fields to send besides the settings
 * @param {(reply: any) => ApiRequest} changesFor
 */
async function generate(workbench, maker, fields, changesFor) {
  isSeedUsed = true;
  const settings = Object.entries(inputs).map(([field, input]) => [
    field,
    input.type === "checkbox" ? input.checked : asTyped(input.value),
  ]);
  const made = await maker.post({ ...fields, ...Object.fromEntries(settings) });
  if (made instanceof Refusal) workbench.form.showFault({ msg: made.message, loc: [] });
  else if (made) workbench.change({ ...changesFor(made), depth: undefined }, "chosen", 0);
}
