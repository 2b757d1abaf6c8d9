/** The words for the current step: its phase, caption, figure and line of pseudocode. */

import { caption } from "../captions.js";
import { byId, html } from "../dom.js";

/**
 * @param {import("../timeline.js").Timeline} timeline
 * @param {Pacing} story
 * @param {Pick<Scene, "tally" | "figure" | "panels" | "words">} scene
 */
export function narrate({ line, event, trace }, story, scene) {
  const current = scene.words?.phase ?? line.phase;
  const phases = story.phases.includes(current) ? story.phases : [current];
  byId("phases").replaceChildren(
    ...phases.map((phase) =>
      html("span", { "data-phase": phase, "aria-current": phase === current ? "step" : undefined }, phase),
    ),
  );
  byId("caption").replaceChildren(
    ...(scene.words?.parts ?? caption(line.caption, event ?? trace.result, trace)),
  );
  // A page with no inspector shows the panels whenever the step has no figure of its own.
  const figure =
    scene.figure?.length || document.querySelector("#inspector:not([hidden])")
      ? scene.figure
      : scene.panels?.();
  // Putting back what is already there would take the focus from it.
  const shown = [...byId("figure").children];
  const isSame =
    shown.length === figure?.length && shown.every((element, index) => element === figure[index]);
  if (!isSame) byId("figure").replaceChildren(...(figure ?? []));
  byId("tally").textContent = scene.tally;
  byId("pseudocode").replaceChildren(...currentFunction(trace.script.pseudocode, line.rows));
  keepMarkedRowInView();
}

/** Scrolls the pseudocode alone; scrollIntoView would move the form from under the user too. */
function keepMarkedRowInView() {
  const panel = byId("pseudocode").parentElement;
  const row = panel?.querySelector("[aria-current]");
  if (panel && row instanceof HTMLElement)
    panel.scrollTop = row.offsetTop + 2 * row.offsetHeight - panel.clientHeight;
}

/**
 * The function that the marked rows are in. Blank rows separate functions.
 * @param {string[]} pseudocode
 * @param {number[]} marked
 */
function currentFunction(pseudocode, marked) {
  const start = pseudocode.lastIndexOf("", marked[0]) + 1;
  const end = [...pseudocode, ""].indexOf("", start);
  return pseudocode
    .slice(start, end)
    .map((text, offset) =>
      html("code", { "aria-current": marked.includes(start + offset) ? "step" : undefined }, text),
    );
}
