/** The Trees page. */

import { Refusal } from "../api.js";
import { EDITING_KEYS, Editor } from "../editing/editor.js";
import { listenForFiles } from "../editing/files.js";
import { grouped } from "../format.js";
import { api, byId, onClick } from "../page.js";
import { TreeStage } from "../tree/stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

/** @type {Workbench} */
const workbench = new Workbench(
  { api, Stage: TreeStage, moreKeys: EDITING_KEYS },
  {
    answered(outcome) {
      if (!(outcome instanceof Refusal)) editor.drawn();
      showReading(outcome, workbench);
      byId("depends").textContent = outcome instanceof Refusal ? "" : describeDependence(outcome);
    },
  },
);

/** @param {Trace} trace */
function describeDependence({ result: { baselines, leaves_evaluated, deepening } }) {
  const read = deepening?.answers.at(-1)?.leaves ?? leaves_evaluated;
  const other = baselines?.other_tie_rule ?? read;
  if (other === read) return "";
  const [loose, strict] = [other, read].sort((a, b) => a - b).map(grouped);
  return `The convention matters here: ${loose} leaves are read if ties cut, and ${strict} if not.`;
}

const editor = new Editor(workbench);
onClick("random", async () =>
  (await workbench.needs(import("../editing/random.js")))?.nextRandomTree(workbench),
);
listenForFiles(workbench);
workbench.start();
