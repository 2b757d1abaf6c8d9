/** The Trees page. */

import { Refusal } from "../api.js";
import { EDITING_KEYS, Editor } from "../editing/editor.js";
import { grouped } from "../format.js";
import { api, byId, onClick } from "../page.js";
import { TreeStage } from "../tree/stage.js";
import { showReading } from "../views/reading.js";
import { Workbench } from "../workbench.js";

/** @type {Workbench} */
const workbench = new Workbench(
  { api, Stage: TreeStage, moreKeys: EDITING_KEYS },
  {
    /** An unknown's value goes when its name does. */
    entailed({ tree }) {
      if (tree === undefined || !workbench.request.unknowns) return {};
      const words = new Set(
        JSON.stringify(tree)
          .replaceAll("\\n", " ")
          .split(/[^\p{L}\d_]+/u),
      );
      const kept = Object.entries(workbench.request.unknowns).filter(([name]) => words.has(name));
      return { unknowns: kept.length ? Object.fromEntries(kept) : undefined };
    },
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

function listenForFiles() {
  const picker = byId("file", HTMLInputElement);
  const script = () => workbench.needs(import("../editing/files.js"));
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (file) await (await script())?.openFile(workbench, file);
    picker.value = ""; // so that choosing the same file again counts as a change
  };
  onClick("save-file", async () => (await script())?.saveFile(workbench));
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
}

const editor = new Editor(workbench);
onClick("random", async () =>
  (await workbench.needs(import("../editing/random.js")))?.nextRandomTree(workbench),
);
listenForFiles();
workbench.start();
