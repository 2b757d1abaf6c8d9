/** What the buttons in the page's header do. Each names its action in `data-action`. */

import { byId } from "../page.js";
import { copyEmbed, copyLink, openAsExercise } from "./links.js";
import { present } from "./present.js";

/** @typedef {import("../workbench.js").Workbench<import("../player/stage.js").Stage>} AnyWorkbench */

/** @type {Record<string, (workbench: AnyWorkbench, choice: Element) => void>} */
const ACTIONS = { copyLink, copyEmbed, openAsExercise, exportFile, present };

/** @param {AnyWorkbench} workbench */
export function listenToMenus(workbench) {
  for (const opener of document.querySelectorAll(".top [aria-controls]")) attachMenu(opener);
  for (const choice of document.querySelectorAll(".top button[data-action]"))
    choice.addEventListener("click", () =>
      ACTIONS[choice.getAttribute("data-action") ?? ""](workbench, choice),
    );
}

/**
 * @param {AnyWorkbench} workbench
 * @param {Element} choice
 */
async function exportFile(workbench, choice) {
  (await workbench.needs(import("./exports.js")))?.exportFile(workbench, choice);
}

/**
 * The button opens and closes its menu. Escape, or a click or the focus going anywhere else, closes it.
 * @param {Element} opener
 */
function attachMenu(opener) {
  const menu = byId(opener.getAttribute("aria-controls") ?? "", HTMLDialogElement);
  opener.addEventListener("click", () => (menu.open ? menu.close() : menu.show()));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && menu.close());
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, (event) => {
      if (!event.composedPath().some((part) => part === menu || part === opener)) menu.close();
    });
}
