/** The Practice page. The server is the only grader. */

import { byId } from "../dom.js";
import { listenForExercises } from "../editing/random.js";
import { Predicting } from "../practice/predicting.js";
import { Solving } from "../practice/solving.js";
import { Stage } from "../stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

const menus = { mode: byId("mode", HTMLSelectElement), ask: byId("ask", HTMLSelectElement) };

/** @type {Workbench} */
const workbench = new Workbench(Stage, {
  asked({ algorithm }) {
    // MCTS is random, so there is nothing to solve.
    const isPredicting = algorithm === "mcts" || workbench.extras.mode === "predict";
    menus.mode.value = isPredicting ? "predict" : "solve";
    menus.mode.disabled = algorithm === "mcts";
    menus.ask.value = workbench.extras.ask ?? "bounds";
    menus.ask.disabled = isPredicting;
    workbench.stage.mode = isPredicting ? predicting : solving;
  },
  answered: (outcome) => showReading(outcome, workbench),
});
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
