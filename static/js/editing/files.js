/** Opening a file, and saving the request as one. */

import { grouped } from "../format.js";
import { byId, catalogue, onClick } from "../page.js";

/** @import { Workbench } from "../workbench.js" */

/** @param {Workbench} workbench */
export function listenForFiles(workbench) {
  const picker = byId("file", HTMLInputElement);
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (file) await openFile(workbench, file);
    picker.value = ""; // so that choosing the same file again counts as a change
  };
  onClick("save-file", () => saveFile(workbench));
  onClick("open-file", () => picker.click());
  picker.addEventListener("change", () => open(picker.files?.[0]));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

/**
 * @param {Workbench} workbench
 * @param {File} file
 */
async function openFile(workbench, file) {
  const mostBytes = Number(byId("file").dataset.mostBytes);
  if (file.size > mostBytes) {
    const msg = `${file.name} is larger than ${grouped(mostBytes)} bytes, which is the limit.`;
    workbench.form.showFault({ msg, loc: [] });
    return;
  }
  const text = await file.text();
  const request = asRequest(text);
  if (request) workbench.replace(request);
  else workbench.replaceText({ tree: text });
}

/** @param {Workbench} workbench */
async function saveFile(workbench) {
  const algorithm = workbench.stage.timeline?.trace.algorithm ?? catalogue.default;
  const json = JSON.stringify({ algorithm, ...workbench.relevant }, null, 2);
  const saver = await workbench.needs(import("../sharing/download.js"));
  saver?.download(new Blob([`${json}\n`], { type: "application/json" }), "plystep-request.json");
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
