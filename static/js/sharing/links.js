/** The Share menu. */

import { fragment, TOO_LARGE } from "../address.js";
import { html } from "../dom.js";
import { byId } from "../page.js";

/** @import { AnyWorkbench } from "./menus.js" */

/** @param {AnyWorkbench} workbench */
export function copyLink(workbench) {
  copy(workbench.link()?.href);
}

/** @param {AnyWorkbench} workbench */
export function copyEmbed(workbench) {
  const hash = workbench.link()?.hash;
  const src = new URL(`embed${hash}`, location.href).href;
  copy(hash && html("iframe", { src, title: "Game-tree search", width: 960, height: 620 }).outerHTML);
}

/** @param {AnyWorkbench} workbench */
export function openAsExercise(workbench) {
  location.assign(`practice${fragment({ ...workbench.relevant, table: undefined, budget: undefined }, 0)}`);
}

/** @param {string | undefined} text nothing, if the view is too large for a link */
async function copy(text) {
  const [copied, note] = [byId("copied", HTMLTextAreaElement), byId("share-note")];
  copied.value = text ?? "";
  copied.hidden = !text;
  copied.select();
  byId("share-menu").onclose = () => {
    copied.hidden = true;
    note.textContent = "";
  };
  note.textContent = text ? "" : TOO_LARGE;
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = "Copied.";
  } catch {
    // Browsers offer no clipboard on plain http, which is how a department may serve this.
    note.textContent = "Copy the selected text.";
  }
}
