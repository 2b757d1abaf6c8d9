/** The Export menu. Pictures come from the drawing itself, and everything else from the server. */

import { Endpoint, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { download } from "./download.js";
import { drawingAsPng, drawingAsSvg } from "./pictures.js";

/** @import { AnyWorkbench } from "./menus.js" */

/**
 * @param {AnyWorkbench} workbench
 * @param {Element} choice
 */
export async function exportFile(workbench, choice) {
  const [menu, error] = [byId("export-menu"), byId("export-error")];
  const { dataset } = /** @type {HTMLElement} */ (choice);
  const file = await make(workbench, dataset);
  if (file instanceof Refusal) {
    error.textContent = file.message;
    error.hidden = false;
    menu.onbeforetoggle = () => error.toggleAttribute("hidden", true);
  } else {
    download(file, `plystep-${dataset.format}.${dataset.extension}`);
    menu.hidePopover();
  }
}

/**
 * @param {AnyWorkbench} workbench
 * @param {DOMStringMap} choice
 */
function make(workbench, { format, query }) {
  if (!workbench.isCurrent) return new Refusal({ msg: "There is no finished search to export.", loc: [] });
  if (format === "svg") return drawingAsSvg();
  if (format === "png") return drawingAsPng();
  const step = query === "step=" ? workbench.stage.timeline?.step : "";
  return new Endpoint(`exports/${format}?${query}${step}`).post(workbench.relevant, "blob");
}
