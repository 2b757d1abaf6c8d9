/** The Share menu. */

import { fragment } from "../address.js";
import { byId, html } from "../dom.js";

/** @param {import("../workbench.js").Workbench<import("../playback.js").Playback>} workbench */
export function listenForSharing(workbench) {
  const copied = byId("copied", HTMLTextAreaElement);

  /** @param {string} text */
  async function copy(text) {
    copied.value = text;
    copied.hidden = false;
    copied.select();
    try {
      await navigator.clipboard.writeText(text);
      byId("share-note").textContent = "Copied.";
    } catch {
      // Browsers offer no clipboard on plain http, which is how a department may serve this.
      byId("share-note").textContent = "Copy the selected text.";
    }
  }

  byId("share-menu").addEventListener("toggle", () => {
    copied.hidden = true;
    byId("share-note").textContent = "";
  });
  byId("copy-link").addEventListener("click", () => copy(workbench.link().href));
  document.getElementById("copy-embed")?.addEventListener("click", () => {
    const src = new URL(`embed${workbench.link().hash}`, location.href).href;
    copy(html("iframe", { src, title: "Game-tree search", width: 960, height: 620 }).outerHTML);
  });
  document.getElementById("to-practice")?.addEventListener("click", () => {
    const request = { ...workbench.form.relevant(workbench.request), table: undefined, budget: undefined };
    location.assign(`practice${fragment(request, 0)}`);
  });
}
