/** The bare player: in an iframe, with its request in the address; or as a file, with its trace inside. */

import { readAddress } from "../address.js";
import { Refusal } from "../api.js";
import { byId } from "../dom.js";
import { Loader, opening } from "../loading.js";
import { Stage } from "../stage.js";

const builtIn = document.getElementById("trace")?.textContent;
/** @type {ApiRequest} */
let request = {};
/** @type {Extras} */
let extras = {};

const stage = new Stage({
  stepped: () => undefined,
  needsSubtree(path) {
    if (builtIn)
      byId("caption").textContent = "This subtree was folded when the file was made, so it stays closed.";
    else search(opening(request, path), path);
  },
});
const loader = new Loader(stage);

/**
 * @param {ApiRequest} fields
 * @param {Where} where
 */
async function search(fields, where) {
  request = fields;
  byId("caption").textContent = "Searching…";
  const outcome = await loader.load(request, extras);
  if (outcome instanceof Refusal) byId("caption").textContent = outcome.message;
  else outcome?.show(where);
}

function start() {
  const view =
    readAddress() ?? new Error("This address has no search in it. Use Share on the Trees or Games page.");
  if (view instanceof Error) byId("caption").textContent = view.message;
  else if (!("tree" in view.request || "game" in view.request))
    byId("caption").textContent = "Only the search of a tree or a game can be embedded.";
  else {
    extras = view.extras;
    search(view.request, view.step);
  }
}

if (builtIn) stage.prepare(JSON.parse(builtIn)).then((show) => show(0));
else {
  start();
  addEventListener("hashchange", start);
}
