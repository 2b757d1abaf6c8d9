/** Editing a grid by clicking its cells. */

/** @import { Workbench } from "../workbench.js" */
/** @import { LearningStage } from "./stage.js" */

/** What a click turns a cell into. */
const NEXT_CELL = new Map([
  ["_", "#"],
  ["#", "+1"],
  ["+1", "-1"],
]);

export class GridClicks {
  #workbench;
  /**
   * The cells of the text `grid`. A click changes both, so the next one needs no reply, and works even if
   * the server refuses this grid.
   * @type {{grid: unknown, cells: string[], columns: number} | undefined}
   */
  #known;

  /** @param {Workbench<LearningStage>} workbench */
  constructor(workbench) {
    this.#workbench = workbench;
    workbench.stage.world.addEventListener("click", ({ target }) => {
      const cell = target instanceof Element && target.closest(".editable [data-cell]");
      const columns = this.#known?.columns;
      if (cell) workbench.enqueue(() => this.#change(Number(cell.getAttribute("data-cell")), columns));
    });
  }

  /**
   * Take the cells as the server read them, so that a click works however the grid was written.
   * @param {LearningTrace} trace
   */
  read({ layout }) {
    const { request, stage } = this.#workbench;
    const isGrid = (request.world ?? "grid") === "grid" && Boolean(layout?.across.length);
    stage.world.classList.toggle("editable", isGrid);
    this.#known =
      isGrid && layout
        ? { grid: request.grid, cells: plainCells(layout), columns: layout.columns }
        : undefined;
  }

  /**
   * @param {number} cell
   * @param {number | undefined} columns of the drawing that was clicked
   */
  async #change(cell, columns) {
    const workbench = this.#workbench;
    if (this.#known?.grid !== workbench.request.grid) await workbench.settled();
    const known = this.#known;
    if (!known || known.grid !== workbench.request.grid || known.columns !== columns) return;
    if (cell >= known.cells.length) return;
    const wasPlain = known.grid === textOf(known);
    known.cells[cell] = NEXT_CELL.get(known.cells[cell]) ?? "_";
    known.grid = textOf(known);
    workbench.stage.grid?.sketch(cell, known.cells[cell]);
    workbench.change({ grid: known.grid });
    if (!wasPlain) workbench.history.offer();
  }
}

/** @param {{cells: string[], columns: number}} grid */
function textOf({ cells, columns }) {
  return cells.map((mark, cell) => (cell === 0 ? "" : cell % columns ? " " : "\n") + mark).join("");
}

/** @param {NonNullable<LearningTrace["layout"]>} layout */
function plainCells({ cells, exits, starts }) {
  return cells.map((state) => {
    if (state === null) return "#";
    const reward = exits[state];
    if (reward !== null) return reward < 0 ? `${reward}` : `+${reward}`;
    return starts.includes(state) ? "S" : "_";
  });
}
