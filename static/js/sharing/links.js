/** The Share menu. */

import { fragment } from "../address.js";
import { html } from "../dom.js";
import { byId } from "../page.js";

/** @import { AnyWorkbench } from "./menus.js" */

/** @param {AnyWorkbench} workbench */
export function copyLink(workbench) {
  copy(workbench.link().href);
}

/** @param {AnyWorkbench} workbench */
export function copyEmbed(workbench) {
  const src = new URL(`embed${workbench.link().hash}`, location.href).href;
  copy(html("iframe", { src, title: "Game-tree search", width: 960, height: 620 }).outerHTML);
}

/** @param {AnyWorkbench} workbench */
export function openAsExercise(workbench) {
  location.assign(`practice${fragment({ ...workbench.relevant, table: undefined, budget: undefined }, 0)}`);
}

/** @param {string} text */
async function copy(text) {
  const [copied, note] = [byId("copied", HTMLTextAreaElement), byId("share-note")];
  copied.value = text;
  copied.hidden = false;
  copied.select();
  byId("share-menu").onclose = () => {
    copied.hidden = true;
    note.textContent = "";
  };
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = "Copied.";
  } catch {
    // Browsers offer no clipboard on plain http, which is how a department may serve this.
    note.textContent = "Copy the selected text.";
  }
}
