/** The Export menu. Pictures come from the drawing itself, and everything else from the server. */

import { Endpoint, Refusal } from "../api.js";
import { byId } from "../page.js";
import { TreeStage } from "../tree/stage.js";
import { download } from "./download.js";

/** @import { AnyWorkbench } from "./menus.js" */

const NO_PICTURE = "The picture could not be made. Check the connection, then reload the page.";

/**
 * @param {AnyWorkbench} workbench
 * @param {Element} choice
 */
export async function exportFile(workbench, choice) {
  const [menu, error] = [byId("export-menu", HTMLDialogElement), byId("export-error")];
  const { dataset } = /** @type {HTMLElement} */ (choice);
  const query = queryFor(workbench, dataset);
  const file = await make(workbench, dataset.format, query);
  if (file instanceof Refusal) {
    error.textContent = file.message;
    error.hidden = false;
    menu.onclose = () => error.toggleAttribute("hidden", true);
  } else {
    download(file, `${nameFor(dataset.format, query)}.${dataset.extension}`);
    menu.close();
  }
}

/**
 * @param {AnyWorkbench} workbench
 * @param {DOMStringMap} choice
 */
function queryFor({ stage, player, extras }, { format, query }) {
  const options = new URLSearchParams(query);
  const hasBothRuns = format === "html" && stage instanceof TreeStage && stage.rival;
  if (options.has("step"))
    options.set("step", String(hasBothRuns ? player.transport.step : stage.timeline?.position));
  if (hasBothRuns) options.set("against", extras.against ?? "");
  return options;
}

/**
 * Files that differ get different names, such as plystep-forest-blank and plystep-forest-step-9.
 * @param {string | undefined} format
 * @param {URLSearchParams} query
 */
function nameFor(format, query) {
  const words = [...query].flat().filter((word) => word !== "view" && word !== "true");
  return ["plystep", format, ...words].join("-");
}

/**
 * @param {AnyWorkbench} workbench
 * @param {string | undefined} format
 * @param {URLSearchParams} query
 * @returns {Promise<Blob | Refusal>}
 */
async function make(workbench, format, query) {
  const { stage } = workbench;
  if (!workbench.isCurrent || !(stage instanceof TreeStage))
    return new Refusal({ msg: "There is no finished search to export.", loc: [] });
  if (format !== "svg" && format !== "png") {
    const around = workbench.player.isInParts ? workbench.player.transport.step : undefined;
    return new Endpoint(workbench.api, `exports/${format}?${query}`).post(
      { ...workbench.relevant, around },
      "blob",
    );
  }
  try {
    const { drawingAsPng, drawingAsSvg } = await import("./pictures.js");
    return await (format === "svg" ? drawingAsSvg : drawingAsPng)(stage);
  } catch (error) {
    return error instanceof Refusal ? error : new Refusal({ msg: NO_PICTURE, loc: [] });
  }
}
