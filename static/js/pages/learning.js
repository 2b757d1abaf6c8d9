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

/** @type {LearningTrace["layout"]} */
let gridShown;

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
      const { world = "grid" } = workbench.request;
      gridShown = world === "grid" && trace?.layout?.across.length ? trace.layout : undefined;
      workbench.stage.world.classList.toggle("editable", gridShown !== undefined);
      byId("assumptions").textContent = trace?.assumptions?.join(" ") ?? "";
      byId("assumptions").hidden = !trace?.assumptions;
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

/**
 * The cells as the server read them, so that a click works however the grid was written.
 * @param {NonNullable<LearningTrace["layout"]>} layout
 */
function plainCells({ cells, exits, starts }) {
  return cells.map((state) => {
    if (state === null) return "#";
    const reward = exits[state];
    if (reward !== null) return reward < 0 ? `${reward}` : `+${reward}`;
    return starts.includes(state) ? "S" : "_";
  });
}

workbench.stage.world.addEventListener("click", ({ target }) => {
  const cell =
    target instanceof Element ? target.closest("[data-cell]")?.getAttribute("data-cell") : undefined;
  if (!cell || !gridShown || !workbench.isCurrent) return;
  const [cells, { columns, down }] = [plainCells(gridShown), gridShown];
  cells[Number(cell)] = NEXT_CELL.get(cells[Number(cell)]) ?? "_";
  const grid = down.map((_, row) => cells.slice(row * columns, (row + 1) * columns).join(" ")).join("\n");
  workbench.change({ grid });
});
workbench.stage.charts.before(byId("to-games"));
workbench.start();
