import { labelling } from "../format.js";

/** In plies. A tree that is deeper is drawn at the same scale. */
const DEEP = 9;

/** The shape of a trace's tree, which does not change from step to step. */
export class TreeModel {
  /**
   * @param {Trace} trace
   * @param {import("../boards/board.js").Boards} [boards] how to draw its positions, if it is a game's
   */
  constructor(trace, boards) {
    this.trace = trace;
    this.boards = boards;
    this.nodes = trace.nodes;
    const values = [...trace.nodes, ...trace.events].map((each) => ("value" in each ? each.value : 0) ?? 0);
    for (const each of trace.result.utilities ? [...trace.nodes, ...trace.events] : [])
      values.push(...(("utilities" in each && each.utilities) || []));
    /** How the drawing writes a value. */
    this.write = labelling(values);
    /** Whether the search keeps α and β. If it does, the root has them at the first step. */
    this.hasWindows = trace.events[0]?.type === "visit" && trace.events[0].alpha !== undefined;
    /** @type {number[][]} */
    this.children = this.nodes.map(() => []);
    this.depths = new Uint16Array(this.nodes.length);
    this.descendants = new Uint32Array(this.nodes.length);
    this.height = 0;
    for (const { id, parent } of this.nodes) {
      if (parent === null) continue;
      this.children[parent].push(id);
      this.depths[id] = this.depths[parent] + 1;
      this.height = Math.max(this.height, this.depths[id]);
    }
    // Each part of a search must be framed alike, whichever lines it happens to hold.
    if (trace.part && trace.board)
      this.height = Math.max(this.height, Math.min(trace.result.depth ?? DEEP, DEEP));
    /** Left to right. A game's moves are drawn as they are tried; a pasted tree's only if asked. */
    this.drawn = [...this.children];
    for (const event of trace.board || trace.arranged ? trace.events : []) {
      if (event.type === "visit" && event.order) this.drawn[event.node] = event.order;
    }
    for (let id = this.nodes.length - 1; id > 0; id--) {
      this.descendants[this.nodes[id].parent ?? 0] += this.descendants[id] + 1;
    }
  }

  /**
   * The nodes from the root down to this one.
   * @param {number} node
   */
  lineTo(node) {
    const line = [node];
    for (let above = this.nodes[node].parent; above !== null; above = this.nodes[above].parent)
      line.push(above);
    return line.reverse();
  }

  /**
   * Move indices from the root. Unlike an id, a path means the same node in every reply.
   * @param {number} node
   */
  pathTo(node) {
    const line = this.lineTo(node);
    return line.slice(1).map((id, depth) => this.children[line[depth]].indexOf(id));
  }

  /**
   * The nodes along a path, as far as this trace has them.
   * @param {number[]} path
   */
  follow(path) {
    const line = [0];
    for (const index of path) {
      const child = this.children[line[line.length - 1]][index];
      if (child === undefined) break;
      line.push(child);
    }
    return line;
  }

  /**
   * The node at a path, if this trace has it.
   * @param {number[]} path
   * @returns {number | undefined}
   */
  find(path) {
    return this.follow(path)[path.length];
  }

  /** @param {number} node */
  cellsAt(node) {
    const cells = [...(this.trace.board?.cells ?? [])];
    for (const id of this.lineTo(node)) {
      for (const [cell, piece] of this.nodes[id].changes ?? []) cells[cell] = piece;
    }
    return cells;
  }

  /**
   * The player whose move led to this node, through any chance nodes. For the root, its own player.
   * @param {number} node
   */
  chooserOf(node) {
    let above = this.nodes[this.nodes[node].parent ?? 0];
    while (above.type === "chance" && above.parent !== null) above = this.nodes[above.parent];
    return above.type === "min" ? "min" : "max";
  }

  /**
   * @param {number} node
   * @returns {Side}
   */
  sideOf(node) {
    const { type, player } = this.nodes[node];
    return player === undefined || type === "chance" ? type : `p${player + 1}`;
  }

  /** @param {Side} side */
  playerName(side) {
    if (side === "max" || side === "min") return this.trace.players[side];
    return side === "chance" ? "Chance" : `Player ${side.slice(1)}`;
  }
}
