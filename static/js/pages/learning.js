/** The Learning page. */

import { fragment } from "../address.js";
import { Refusal } from "../api.js";
import { LearningStage } from "../learning/stage.js";
import { api, byId, firstAlgorithmWith } from "../page.js";
import { Workbench } from "../workbench.js";

/** What a click turns a cell into. */
const NEXT_CELL = new Map([
  ["_", "#"],
  ["#", "+1"],
  ["+1", "-1"],
]);

/** @type {Workbench<LearningStage>} */
const workbench = new Workbench(
  { api, Stage: LearningStage },
  {
    entailed({ world }) {
      if (!world) return {};
      // Another world's transitions, run length and method may not fit.
      const method = ["grid", "blackjack"].includes(String(world))
        ? {}
        : { algorithm: firstAlgorithmWith("episodes") };
      const transitions = world === "states" ? "A east B -1\nB exit none 10" : undefined;
      return { transitions, episodes: undefined, ...method };
    },
    answered(outcome) {
      const trace = outcome instanceof Refusal ? undefined : /** @type {LearningTrace} */ (outcome);
      workbench.stage.world.classList.toggle("editable", gridText() !== undefined);
      byId("to-games").hidden = !trace?.board;
      if (!trace?.board) return;
      const weights = Object.entries(trace.result.weights ?? {}).map(([name, weight]) => [
        name,
        Number(weight.toFixed(3)),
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

function gridText() {
  const { world = "grid", grid } = workbench.request;
  return world === "grid" && typeof grid === "string" && /\s/.test(grid.trim().split("\n")[0])
    ? grid
    : undefined;
}

workbench.stage.world.addEventListener("click", ({ target }) => {
  const cell =
    target instanceof Element ? target.closest("[data-cell]")?.getAttribute("data-cell") : undefined;
  const text = gridText();
  if (!cell || text === undefined || !workbench.isCurrent) return;
  let index = 0;
  const grid = text.replace(/[^\s,;|[\]"']+/g, (word) =>
    index++ === Number(cell) ? (NEXT_CELL.get(word) ?? "_") : word,
  );
  workbench.change({ grid });
});
workbench.stage.charts.before(byId("to-games"));
workbench.start();
