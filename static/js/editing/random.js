/** Generated trees and exercises. Each click takes the next seed, and a changed setting keeps it. */

import { Refusal } from "../api.js";
import { asTyped } from "../format.js";
import { algorithmOf, byId, catalogue } from "../page.js";
import { requestOf } from "../views/form.js";

/** @import { Workbench } from "../workbench.js" */

const panel = byId("random-options");
const inputs = Object.fromEntries(
  [...panel.querySelectorAll("input")].map((input) => [input.dataset.random, input]),
);
/** A new exercise sets these fields, or else clears them. */
const OF_THE_QUESTION =
  "algorithm tree root order bounds window unknowns utility_sum playouts iterations rewards counts_for letters".split(
    " ",
  );
let isSeedUsed = false;

/** @param {Workbench} workbench */
export function nextRandomTree(workbench) {
  panel.hidden = false;
  panel.onchange = () => generate(workbench, "trees/random", {}, ({ text }) => ({ tree: text }));
  byId("random-close").onclick = () => {
    panel.hidden = true;
    byId("random").focus();
  };
  nextSeed();
}

/** @param {Workbench} workbench */
export function listenForExercises(workbench) {
  byId("random").onclick = nextSeed;
  panel.onchange = () => {
    const { algorithm, cutoff, returns, update_first } = workbench.request;
    const kind = requestOf(byId("kind", HTMLSelectElement).selectedOptions[0]);
    const rules = {
      algorithm: algorithmOf({ algorithm })?.options.includes("order") ? algorithm : catalogue.default,
      cutoff,
      returns,
      update_first,
      ...kind,
    };
    generate(workbench, "exercises", rules, ({ request }) =>
      Object.fromEntries(OF_THE_QUESTION.map((field) => [field, request[field]])),
    );
  };
}

function nextSeed() {
  if (isSeedUsed) inputs.seed.value = String((Number(inputs.seed.value) || 0) + 1);
  panel.dispatchEvent(new Event("change"));
}

/**
 * @param {Workbench} workbench
 * @param {string} endpoint
 * @param {ApiRequest} fields to send besides the settings
 * @param {(reply: any) => ApiRequest} changesFor
 */
function generate(workbench, endpoint, fields, changesFor) {
  isSeedUsed = true;
  const settings = Object.entries(inputs).map(([field, input]) => [
    field,
    input.type === "checkbox" ? input.checked : asTyped(input.value),
  ]);
  workbench.enqueue(async (ask) => {
    const { tree } = workbench.request;
    const made = await ask(endpoint, { ...fields, ...Object.fromEntries(settings) });
    if (!made || workbench.request.tree !== tree) return; // what was typed meanwhile stays
    if (made instanceof Refusal) return workbench.form.showFault({ msg: made.message, loc: [] });
    const wasOwn = workbench.form.isOwn;
    workbench.change({ ...changesFor(made), depth: undefined }, "chosen", 0);
    if (wasOwn) workbench.history.offer();
  });
}
