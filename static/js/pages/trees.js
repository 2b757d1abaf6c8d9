/** The Trees page. */

import { Refusal } from "../api.js";
import { byId } from "../dom.js";
import { Editor } from "../editing/editor.js";
import { listenForFiles } from "../editing/files.js";
import { History } from "../editing/history.js";
import { listenForRandom } from "../editing/random.js";
import { grouped } from "../format.js";
import { Stage } from "../stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

const workbench = new Workbench(Stage, {
  asked: () => history.record(),
  answered(outcome) {
    showReading(outcome, workbench);
    byId("depends").textContent = outcome instanceof Refusal ? "" : describeDependence(outcome);
  },
});

/** @param {Trace} trace */
function describeDependence({ result: { baselines, leaves_evaluated } }) {
  const other = baselines?.other_tie_rule ?? leaves_evaluated;
  if (other === leaves_evaluated) return "";
  const [loose, strict] = [other, leaves_evaluated].sort((a, b) => a - b).map(grouped);
  return `The convention matters here: ${loose} leaves are read if ties cut, and ${strict} if not.`;
}

const history = new History(workbench);
new Editor(workbench);
listenForFiles(workbench);
listenForRandom(workbench, "trees/random", ({ text }) => ({ tree: text, depth: undefined }));
byId("random-close").addEventListener("click", () => {
  byId("random-options").hidden = true;
  byId("random").focus();
});
workbench.start();
