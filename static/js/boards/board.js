/** Draws a position of any game. One unit is the height of a cell. */

import { svg } from "../dom.js";
import { BoardGlyphs } from "./glyphs.js";
import { plain } from "./plain.js";
import { VIEWS } from "./views.js";

const RULER = 0.55;

/**
 * A game's view is the file of its name in games/, if there is one.
 * @param {Board} start the first position, which fixes the board's size
 * @param {Turn} [seat] the side that the user plays
 */
export async function loadBoards(start, seat) {
  const own = await VIEWS.get(start.game)?.();
  return new Boards(start, { ...plain, ...own?.view }, seat);
}

export class Boards {
  /**
   * @param {Board} start
   * @param {typeof plain} view
   * @param {Turn | undefined} seat
   */
  constructor(start, view, seat) {
    this.start = start;
    this.view = view;
    this.isFlipped = Boolean(view.faces && seat && seat !== view.faces);
    this.cellWidth = view.cellWidth(start);
    this.across = start.columns * this.cellWidth;
    this.down = Math.max(1, Math.ceil(start.cells.length / start.columns));
    /** A cell's height in the tree, in pixels. */
    this.unit = Math.min(view.unit, view.largest / Math.max(this.across, 1.5 * this.down));
    /** The room that a board standing by itself needs for its ruler. */
    this.margin = { left: view.ruler.rows ? RULER : 0, bottom: view.ruler.columns ? RULER : 0 };
  }

  /**
   * @param {import("../tree/model.js").TreeModel} model
   * @param {Story} story
   * @returns {import("../tree/glyphs.js").Glyphs}
   */
  glyphs(model, story) {
    return new BoardGlyphs(model, story, this);
  }

  /**
   * Where a point of the board is, once the board faces its player.
   * @param {number} x
   * @param {number} y
   */
  facing(x, y) {
    return this.isFlipped ? { x: this.across - x, y: this.down - y } : { x, y };
  }

  /**
   * The middle of a cell.
   * @param {number} cell
   */
  place(cell) {
    const { columns } = this.start;
    return this.facing(((cell % columns) + 0.5) * this.cellWidth, Math.floor(cell / columns) + 0.5);
  }

  /**
   * @param {string[]} cells
   * @param {Changes} highlighted the cells that the last move changed
   * @param {Map<number, number>} numbers to write on the cells that a playout filled
   */
  draw(cells, highlighted = [], numbers = new Map()) {
    const { view, start, cellWidth: width } = this;
    const group = svg("g", { class: "board" }, ...view.background(start));
    /** @type {(cell: number, ...parts: SVGElement[]) => void} */
    const put = (cell, ...parts) => {
      const { x, y } = this.place(cell);
      group.append(svg("g", { transform: `translate(${x} ${y})` }, ...parts));
    };
    for (const [cell] of highlighted.length < cells.length ? highlighted : [])
      put(cell, svg("rect", { class: "changed", x: -width / 2, y: -0.5, width, height: 1 }));
    cells.forEach((piece, cell) => {
      if (piece) put(cell, ...view.piece(piece, cell, start));
    });
    // In a wide cell, such as a Nim heap, the number would read as a power.
    for (const [cell, number] of width === 1 ? numbers : [])
      put(cell, svg("text", { class: "order", x: 0.3, y: -0.3 }, String(number)));
    return group;
  }

  /**
   * A board that stands by itself, outside the tree.
   * @param {string} name for a screen reader
   * @param {Parameters<Boards["draw"]>} drawing
   */
  framed(name, ...drawing) {
    const { across, down, margin } = this;
    const { columns, rows } = this.view.ruler;
    /** @type {(text: string, x: number, y: number) => SVGElement} */
    const ruler = (text, x, y) => svg("text", { class: "ruler", x, y }, text);
    const viewBox = `${-margin.left} 0 ${across + margin.left} ${down + margin.bottom}`;
    return svg(
      "svg",
      { class: "board-frame", viewBox, role: "img", "aria-label": name },
      this.draw(...drawing),
      ...this.view.labels(drawing[0], drawing[1] ?? [], (cell) => this.place(cell)),
      ...[...columns].map((text, index) => ruler(text, this.facing(index + 0.5, 0).x, down + RULER / 2)),
      ...[...rows].map((text, index) => ruler(text, -RULER / 2, this.facing(0, index + 0.5).y)),
    );
  }
}
