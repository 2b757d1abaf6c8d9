/** What the buttons in the page's header do. Each names its action in `data-action`. */

import { exportFile } from "./exports.js";
import { copyEmbed, copyLink, openAsExercise } from "./links.js";
import { present } from "./present.js";

/** @typedef {import("../workbench.js").Workbench<import("../player/stage.js").Stage>} AnyWorkbench */

/** @type {Record<string, (workbench: AnyWorkbench, choice: Element) => void>} */
const ACTIONS = { copyLink, copyEmbed, openAsExercise, exportFile, present };

/** @param {AnyWorkbench} workbench */
export function listenToMenus(workbench) {
  for (const choice of document.querySelectorAll(".top button[data-action]"))
    choice.addEventListener("click", () =>
      ACTIONS[choice.getAttribute("data-action") ?? ""](workbench, choice),
    );
}
