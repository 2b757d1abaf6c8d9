/** The Trees page. It is the first that a class opens, so its tools are fetched when they are used. */

import { Refusal } from "../api.js";
import { byId, onClick } from "../dom.js";
import { grouped } from "../format.js";
import { onDemand } from "../loading.js";
import { Stage } from "../stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

/** @type {Workbench} */
const workbench = new Workbench(Stage, {
  asked: recordForUndo,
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

/** @type {ApiRequest[]} those asked before the history was fetched */
const early = [];
/** @type {import("../editing/history.js").History | undefined} */
let history;

/** There is nothing to undo until the second request. */
async function recordForUndo() {
  if (history) return history.record();
  if (early.push({ ...workbench.request }) !== 2) return;
  const script = await onDemand(import("../editing/history.js"));
  history = script && new script.History(workbench, early);
}

const picker = byId("file", HTMLInputElement);
const files = () => onDemand(import("../editing/files.js"));
const untilReached = new AbortController();

async function startEditor() {
  untilReached.abort();
  const [editing] = await Promise.all([
    onDemand(import("../editing/editor.js")),
    workbench.stage.withSelection(),
  ]);
  if (editing) new editing.Editor(workbench);
}

/** @param {File | undefined} file */
async function open(file) {
  if (file) await (await files())?.openFile(workbench, file);
  picker.value = ""; // or opening the same file again would do nothing
}

// Reaching the drawing comes well before choosing a node, so the editor is there by then.
for (const type of ["pointerenter", "focus"])
  byId("drawing").addEventListener(type, startEditor, { signal: untilReached.signal });
onClick("random", async () => (await onDemand(import("../editing/random.js")))?.nextTree(workbench));
onClick("save-file", async () => (await files())?.saveFile(workbench));
onClick("open-file", () => picker.click());
picker.addEventListener("change", () => open(picker.files?.[0]));
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files[0]);
  });
}
workbench.start();
