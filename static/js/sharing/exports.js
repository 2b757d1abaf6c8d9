/** The Export menu. Pictures come from the drawing itself, and everything else from the server. */

import { Endpoint, Refusal } from "../api.js";
import { byId } from "../page.js";
import { TreeStage } from "../tree/stage.js";
import { download } from "./download.js";
import { drawingAsPng, drawingAsSvg } from "./pictures.js";

/** @import { AnyWorkbench } from "./menus.js" */

/**
 * @param {AnyWorkbench} workbench
 * @param {Element} choice
 */
export async function exportFile(workbench, choice) {
  const [menu, error] = [byId("export-menu", HTMLDialogElement), byId("export-error")];
  const { dataset } = /** @type {HTMLElement} */ (choice);
  const file = await make(workbench, dataset);
  if (file instanceof Refusal) {
    error.textContent = file.message;
    error.hidden = false;
    menu.onclose = () => error.toggleAttribute("hidden", true);
  } else {
    download(file, `plystep-${dataset.format}.${dataset.extension}`);
    menu.close();
  }
}

/**
 * @param {AnyWorkbench} workbench
 * @param {DOMStringMap} choice
 */
function make(workbench, { format, query }) {
  const { stage } = workbench;
  if (!workbench.isCurrent || !(stage instanceof TreeStage))
    return new Refusal({ msg: "There is no finished search to export.", loc: [] });
  if (format === "svg") return drawingAsSvg(stage);
  if (format === "png") return drawingAsPng(stage);
  const step = query === "step=" ? stage.timeline?.step : "";
  return new Endpoint(workbench.api, `exports/${format}?${query}${step}`).post(workbench.relevant, "blob");
}
