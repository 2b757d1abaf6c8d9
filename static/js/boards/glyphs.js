/** The nodes of a game's tree, which are small boards. */

import { fill, svg } from "../dom.js";
import { drawChip, measure } from "../tree/chips.js";
import { Glyphs, LINE, VALUE } from "../tree/glyphs.js";
import { numberLabel } from "../tree/text.js";

/** @import { Size } from "../tree/glyphs.js" */

const WINDOW_ROOM = 70;

export class BoardGlyphs extends Glyphs {
  /**
   * @param {import("../tree/model.js").TreeModel} model
   * @param {Story} story
   * @param {import("./board.js").Boards} boards
   */
  constructor(model, story, boards) {
    super(model, story);
    this.boards = boards;
    this.board = boards.view;
    this.pillRoom = 0;
    this.windowRoom = model.hasWindows ? WINDOW_ROOM : 0;
  }

  /** @param {TraceNode} node */
  edgeText(node) {
    return this.boards.view.labelled ? super.edgeText(node) : "";
  }

  /** @param {TraceNode} node */
  measure(node) {
    const { across, down, unit } = this.boards;
    const [half, top] = [across, down].map((cells) => (cells * unit) / 2 + 2);
    const room = Math.max(half + 8, this.reachOfText([this.edgeText(node)], this.story.widestNotes.inner));
    return { half, top, left: room, right: room, below: top + LINE + 8 };
  }

  /** @type {Glyphs["contents"]} */
  contents(node, look, { half, top, right }) {
    const transform = `translate(${2 - half} ${2 - top}) scale(${this.boards.unit})`;
    const number = look.notes?.[0] ?? look.value;
    const tone = look.notes ? (look.tone ?? "") : node.terminal ? "" : node.type;
    return [
      svg("g", { transform }, this.boards.draw(this.model.cellsAt(node.id), node.changes)),
      numberLabel(number, VALUE, right * 2 - 5, {
        class: `value ${tone}`,
        y: top + LINE / 2 + 7,
      }),
    ];
  }

  /**
   * α and β touch their board's top right corner, in the room that the layout has left there.
   * @param {Chip} chip
   * @param {import("../tree/chips.js").Box} box
   * @param {number} scale
   */
  attach({ node, phrases, side }, { left, right, top }, scale) {
    if (side || !this.windowRoom) return undefined;
    const { width, height } = measure(phrases, true);
    const x = (left + right) / 2 + (this.size(node).half + 1) * scale;
    const size = scale * Math.min(1, (WINDOW_ROOM + 6) / width);
    const transform = `translate(${x} ${top}) scale(${size}) translate(${width / 2} ${height / 2})`;
    return fill(drawChip(phrases, "", true), { transform });
  }

  /**
   * The button sits on the board's corner, to keep the rows close together.
   * @param {Size} size
   */
  foldButton({ half, top }) {
    return svg(
      "g",
      { class: "pill", transform: `translate(${half + 9} ${top - 8})` },
      svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 9 }),
      svg("text", { "font-size": VALUE, y: -1 }, "+"),
    );
  }
}
