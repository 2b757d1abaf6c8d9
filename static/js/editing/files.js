/** Opening a file, and saving the request as one. Loaded on first use. */

import { grouped } from "../format.js";
import { byId, catalogue } from "../page.js";
import { download } from "../sharing/download.js";

/** @import { Workbench } from "../workbench.js" */

/**
 * @param {Workbench} workbench
 * @param {File} file
 */
export async function openFile(workbench, file) {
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
export function saveFile(workbench) {
  const algorithm = workbench.stage.timeline?.trace.algorithm ?? catalogue.default;
  const json = JSON.stringify({ algorithm, ...workbench.relevant }, null, 2);
  download(new Blob([`${json}\n`], { type: "application/json" }), "plystep-request.json");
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
