/** The Export menu. Pictures come from the drawing itself, and everything else from the server. */

import { Endpoint, Refusal } from "../api.js";
import { byId, download } from "../dom.js";
import { drawingAsPng, drawingAsSvg } from "./pictures.js";

/** @param {import("../workbench.js").Workbench<import("../playback.js").Playback>} workbench */
export function listenForExports(workbench) {
  const [menu, error] = [byId("export-menu"), byId("export-error")];

  /** @param {DOMStringMap} choice */
  function make({ format, query }) {
    if (!workbench.isCurrent) return new Refusal({ msg: "There is no finished search to export.", loc: [] });
    if (format === "svg") return drawingAsSvg();
    if (format === "png") return drawingAsPng();
    const step = query === "step=" ? workbench.stage.timeline?.step : "";
    return new Endpoint(`exports/${format}?${query}${step}`).post(
      workbench.form.relevant(workbench.request),
      "blob",
    );
  }

  menu.addEventListener("toggle", () => error.toggleAttribute("hidden", true));
  menu.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const file = await make(target.dataset);
    if (file instanceof Refusal) {
      error.textContent = file.message;
      error.hidden = false;
    } else {
      download(file, `plystep-${target.dataset.format}.${target.dataset.extension}`);
      menu.hidePopover();
    }
  });
}
