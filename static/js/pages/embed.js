/** The player alone, for an iframe. The address holds its request. */

import { readAddress } from "../address.js";
import { api, byId, catalogue, viewing } from "../page.js";
import { mount } from "../player.js";

const player = mount(byId("main"), { ownsPage: true, api, titles: catalogue.titles });

function start() {
  const view =
    readAddress() ?? new Error("This address has no search in it. Use Share on the Trees or Games page.");
  if (view instanceof Error) player.narration.say(view.message);
  else if (!("tree" in view.request || "game" in view.request))
    player.narration.say("Only the search of a tree or a game can be embedded.");
  else
    player.set({
      request: view.request,
      step: view.step,
      countsFolded: view.countsFolded,
      ...viewing(view.extras),
    });
}

start();
addEventListener("hashchange", start);
