/** The Practice page. The server is the only grader. */

import { listenForExercises } from "../editing/random.js";
import { algorithmOf, api, byId } from "../page.js";
import { Predicting } from "../practice/predicting.js";
import { SOLVING_KEYS, Solving } from "../practice/solving.js";
import { TreeStage } from "../tree/stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

const menus = { mode: byId("mode", HTMLSelectElement), ask: byId("ask", HTMLSelectElement) };

/** @type {Workbench} */
const workbench = new Workbench(
  { api, Stage: TreeStage, moreKeys: SOLVING_KEYS },
  {
    asked(request) {
      // A search that samples at random has no one solution, unless its playouts are given.
      const isRandom = algorithmOf(request)?.family === "sampling" && !request.playouts;
      const isPredicting = isRandom || workbench.extras.mode === "predict";
      menus.mode.value = isPredicting ? "predict" : "solve";
      menus.mode.disabled = isRandom;
      menus.ask.value = workbench.extras.ask ?? "bounds";
      menus.ask.disabled = isPredicting;
      for (const mode of [solving, predicting]) mode.stop();
      workbench.stage.mode = isPredicting ? predicting : solving;
    },
    answered(outcome) {
      showReading(outcome, workbench);
      solving.resume();
    },
  },
);
const solving = new Solving(workbench);
const predicting = new Predicting(workbench);

for (const [name, menu] of Object.entries(menus)) {
  menu.addEventListener("change", () => {
    workbench.extras[name] = menu.value;
    workbench.change({}, "chosen", 0);
  });
}
listenForExercises(workbench);
workbench.start();
