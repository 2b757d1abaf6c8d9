/** The two ends of the current line, in a few words for each node, where the stage has no room for their rows. */

import { html } from "../dom.js";

/** The height of one line of words, as in stage.css. */
const LINE = 20;
const MOST_LINES = 7;
const NODE_WIDTH = 230;
const MOVE_WIDTH = 64;

export class LineEnd {
  #list;

  /**
   * @param {HTMLElement} container
   * @param {"above" | "below"} side
   */
  constructor(container, side) {
    this.container = container;
    this.side = side;
    this.#list = html("ol", { class: `line-end ${side}`, "aria-hidden": "true", hidden: "" });
    container.append(this.#list);
  }

  /**
   * The least room that this many nodes take, which is when they run on like words in a paragraph.
   * @param {number} count
   */
  leastHeight(count) {
    return Math.min(MOST_LINES, Math.ceil(count / this.#across())) * LINE;
  }

  #across() {
    const width = this.side === "above" ? NODE_WIDTH : MOVE_WIDTH;
    return Math.max(1, Math.floor((this.container.clientWidth - 16) / width));
  }

  hide() {
    this.#list.hidden = true;
  }

  /**
   * @param {{node?: number, name: string, phrases: Phrase[]}[]} nodes
   * @param {{x: number, y: number}} start where the line meets the top of the list
   * @param {number} room for a column, which is clearer than a paragraph
   * @returns {number} the height that it takes
   */
  show(nodes, { x, y }, room) {
    const isColumn = nodes.length * LINE <= room;
    const [across, lines] = isColumn
      ? [1, nodes.length]
      : [this.#across(), this.leastHeight(nodes.length) / LINE];
    const items = nodes.map(({ node, name, phrases }) =>
      html(
        "li",
        { "data-node": node },
        html("b", {}, name),
        html("span", {}, ...phrases.map(({ text, tone }) => html("span", { class: tone }, text))),
      ),
    );
    // Past what even a paragraph holds, the root and the nearest nodes matter most.
    const over = items.length - across * lines;
    if (over > 0) items.splice(1, over + 1, html("li", {}, `${over + 1} more`));
    this.#list.hidden = nodes.length === 0;
    this.#list.classList.toggle("column", isColumn);
    this.#list.style.setProperty("--spine", `${x}px`);
    this.#list.style.setProperty("--across", String(Math.min(across, nodes.length)));
    this.#list.style.top = `${y}px`;
    this.#list.replaceChildren(...items);
    return lines * LINE;
  }
}
