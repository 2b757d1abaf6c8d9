/** The bare player: in an iframe, with its request in the address; or as a file, with its trace inside. */

import { readAddress } from "../address.js";
import { Endpoint, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { Stage } from "../stage.js";
import { fetchRival } from "../views/rival.js";

const builtIn = document.getElementById("trace")?.textContent;
const traces = new Endpoint("traces");
/** @type {ApiRequest} */
let request = {};
/** @type {string | undefined} */
let against;

const stage = new Stage({
  stepped: () => undefined,
  needsSubtree(path) {
    if (builtIn)
      byId("caption").textContent = "This subtree was folded when the file was made, so it stays closed.";
    else search({ ...request, open: [...(Array.isArray(request.open) ? request.open : []), path] }, path);
  },
});

/**
 * @param {ApiRequest} fields
 * @param {number | number[]} where
 */
async function search(fields, where) {
  request = fields;
  byId("caption").textContent = "Searching…";
  /** @type {Trace | Refusal | undefined} */
  const trace = await traces.post({ ...request, events: true });
  const rival = trace && !(trace instanceof Refusal) ? await fetchRival(traces, request, against) : undefined;
  const outcome = rival && "failure" in rival ? rival.failure : trace;
  if (outcome instanceof Refusal) byId("caption").textContent = outcome.message;
  else if (outcome) stage.load(outcome, where, rival && "trace" in rival ? rival : undefined);
}

function start() {
  const view =
    readAddress() ?? new Error("This address has no search in it. Use Share on the Trees or Games page.");
  if (view instanceof Error) byId("caption").textContent = view.message;
  else {
    against = view.extras.against;
    search(view.request, view.step);
  }
}

if (builtIn) stage.load(JSON.parse(builtIn), 0);
else {
  start();
  addEventListener("hashchange", start);
}
