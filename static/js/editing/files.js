/** Opening and dropping files, and saving the request as one. */

import { byId, download, onClick } from "../dom.js";

/** @param {import("../workbench.js").Workbench} workbench */
export function listenForFiles(workbench) {
  const picker = byId("file", HTMLInputElement);
  const mostBytes = Number(picker.dataset.mostBytes);

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > mostBytes) {
      const msg = `${file.name} is larger than ${mostBytes.toLocaleString("en-US")} bytes, which is the limit.`;
      workbench.form.showFault({ msg, loc: [] });
      return;
    }
    const text = await file.text();
    const request = asRequest(text);
    if (request) workbench.open(request, 0, true);
    else workbench.change({ tree: text }, "chosen", 0);
  }

  onClick("open-file", () => picker.click());
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = ""; // or opening the same file again would do nothing
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }

  onClick("save-file", () => {
    const algorithm = workbench.stage.timeline?.trace.algorithm ?? "minimax";
    const json = JSON.stringify({ algorithm, ...workbench.form.relevant(workbench.request) }, null, 2);
    download(new Blob([`${json}\n`], { type: "application/json" }), "plystep-request.json");
  });
}

/**
 * A saved request, as opposed to a tree that happens to be JSON.
 * @param {string} text
 * @returns {ApiRequest | undefined}
 */
function asRequest(text) {
  try {
    const data = JSON.parse(text);
    return data.algorithm || data.game || typeof data.tree === "string" ? data : undefined;
  } catch {
    return undefined;
  }
}
