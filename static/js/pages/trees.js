/** The Trees page. It is the first that a class opens, so its tools are fetched once someone touches it. */

import { Refusal } from "../api.js";
import { byId, onClick } from "../dom.js";
import { grouped } from "../format.js";
import { onDemand } from "../loading.js";
import { Stage } from "../stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

/** @type {Workbench} */
const workbench = new Workbench(Stage, {
  asked: () => (history ? history.record() : early.push({ ...workbench.request })),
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

let typedEarly = "";

const picker = byId("file", HTMLInputElement);
const files = () => onDemand(import("../editing/files.js"));
const [untilTouched, untilLoaded] = [new AbortController(), new AbortController()];

async function startEditing() {
  untilTouched.abort();
  const [undoing, editing] = await Promise.all([
    onDemand(import("../editing/history.js")),
    onDemand(import("../editing/editor.js")),
    workbench.stage.withSelection(),
  ]);
  untilLoaded.abort();
  history = undoing && new undoing.History(workbench, early);
  if (editing) new editing.Editor(workbench).type(typedEarly);
}

/**
 * On a slow network a value may be begun before the editor comes, and its first digits must not be lost.
 * @param {KeyboardEvent} event
 */
function holdTyping(event) {
  if (!/^([-\d.]|Enter)$/.test(event.key) || event.ctrlKey || event.metaKey) return;
  typedEarly += event.key === "Enter" ? "\n" : event.key;
  event.stopPropagation(); // or it would zoom
}

/** @param {File | undefined} file */
async function open(file) {
  if (file) await (await files())?.openFile(workbench, file);
  picker.value = ""; // or opening the same file again would do nothing
}

for (const type of ["pointermove", "pointerdown", "focusin", "dragover"])
  document.addEventListener(type, startEditing, { signal: untilTouched.signal });
byId("drawing").addEventListener("keydown", holdTyping, { signal: untilLoaded.signal });
byId("drawing").addEventListener("pointerdown", () => (typedEarly = ""), { signal: untilLoaded.signal });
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
