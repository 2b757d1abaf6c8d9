/** The bare player: in an iframe, with its request in the address; or as a file, with its trace inside. */

import { readAddress } from "../address.js";
import { Endpoint, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { Stage } from "../stage.js";

const builtIn = document.getElementById("trace")?.textContent;
const traces = new Endpoint("traces");
/** @type {ApiRequest} */
let request = {};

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
  if (trace instanceof Refusal) byId("caption").textContent = trace.message;
  else if (trace) stage.load(trace, where);
}

function start() {
  const view =
    readAddress() ?? new Error("This address has no search in it. Use Share on the Trees or Games page.");
  if (view instanceof Error) byId("caption").textContent = view.message;
  else search(view.request, view.step);
}

if (builtIn) stage.load(JSON.parse(builtIn), 0);
else {
  start();
  addEventListener("hashchange", start);
}
