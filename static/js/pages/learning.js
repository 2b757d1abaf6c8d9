/** The Learning page. */

import { fragment } from "../address.js";
import { Refusal } from "../api.js";
import { GridClicks } from "../learning/clicks.js";
import { LearningStage } from "../learning/stage.js";
import { algorithmOf, api, byId, firstAlgorithmWith } from "../page.js";
import { requestOf } from "../views/form.js";
import { Workbench } from "../workbench.js";

const SAMPLE = { transitions: "A east B -1\nB exit none 10" };
/** @type {ApiRequest[]} */
const supplied = [SAMPLE, ...[...byId("example", HTMLSelectElement).options].map(requestOf)];

/** @type {Workbench<LearningStage>} */
const workbench = new Workbench(
  { api, Stage: LearningStage },
  {
    entailed: ({ world }) => (world ? suiting(String(world)) : {}),
    answered(outcome) {
      const trace = outcome instanceof Refusal ? undefined : /** @type {LearningTrace} */ (outcome);
      if (trace) clicks.read(trace);
      // The note goes under the box that it is about.
      const box = trace?.layout?.across.length ? "grid" : "transitions";
      document.querySelector(`.field:has([name="${box}"])`)?.after(byId("assumptions"));
      byId("assumptions").textContent = trace?.assumptions?.join(" ") ?? "";
      byId("assumptions").hidden = !trace?.assumptions;
      byId("to-games").hidden = !trace?.board;
      if (!trace?.board) return;
      const weights = Object.entries(trace.result.weights ?? {}).map(([name, weight]) => [
        name,
        Number(weight.toPrecision(3)),
      ]);
      const request = {
        algorithm: firstAlgorithmWith("cutoff"),
        game: trace.board.game,
        depth: workbench.request.depth ?? 2,
        weights: Object.fromEntries(weights),
      };
      byId("to-games-link", HTMLAnchorElement).href = `games${fragment(request, 0)}`;
    },
  },
);

const clicks = new GridClicks(workbench);

/**
 * What must change to suit another world. What came with an example may go, but nothing that was typed.
 * @param {string} world
 */
function suiting(world) {
  const { request } = workbench;
  /** @type {ApiRequest} */
  const fields = {};
  for (const field of world === "states" ? [] : ["transitions", "episodes"])
    if (supplied.some((example) => example[field] === request[field])) fields[field] = undefined;
  if (world === "states" && !String(request.transitions ?? "").trim()) Object.assign(fields, SAMPLE);
  // A world with no model must be learned from episodes, and a game by a method that searches it.
  const needed = { grid: "gamma", blackjack: "gamma", states: "episodes" }[world] ?? "depth";
  if (!algorithmOf(request)?.options.includes(needed)) fields.algorithm = firstAlgorithmWith("episodes");
  return fields;
}

workbench.stage.charts.before(byId("to-games"));
workbench.start();
