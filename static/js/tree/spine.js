/** Lays a game's tree out along one line of play, which runs straight down, with the other moves beside it. */

/** @import { Framing } from "./framing.js" */
/** @import { Placed, Layout, Rest } from "./layout.js" */

/** The room for the words that sum up the moves left out of one side of a row. */
export const REST_ROOM = 90;

/**
 * @param {Framing} framing
 * @param {(node: number) => number[]} childrenOf those to draw if there is room
 * @param {(node: number) => [left: number, right: number]} reachOf
 * @param {number[]} line from the root
 * @param {Set<number>} kept the nodes that no row may leave out
 * @param {boolean} isFinal whether the line has stopped moving
 * @returns {Layout}
 */
export function layOutSpine(framing, childrenOf, reachOf, line, kept, isFinal) {
  const { area, scale, stretch, gaps, x: middle, glyphs } = framing;
  const room = {
    left: (middle - area.left) / scale / stretch,
    right: (area.right - middle) / scale / stretch,
  };
  const restWidth = REST_ROOM / stretch;
  const widthOf = (/** @type {number[]} */ nodes) =>
    nodes.reduce((sum, node) => sum + reachOf(node)[0] + reachOf(node)[1] + gaps.siblings, 0);
  /** @type {Map<number, Placed>} */
  const byId = new Map();
  /** @type {Rest[]} */
  const rests = [];

  /** @type {(node: number, depth: number) => boolean} whether its parent is off the spine */
  const isCousin = (node, depth) => glyphs.model.nodes[node].parent !== line[depth - 1];

  /** @type {(id: number, x: number, depth: number) => void} */
  const place = (id, x, depth) => {
    const [left, right] = reachOf(id);
    byId.set(id, { id, x, depth, left, right, height: 0, children: [] });
  };

  /**
   * @param {number[]} nodes
   * @param {number} from where the first one's near edge goes
   * @param {1 | -1} direction
   * @param {number} depth
   */
  function lineUp(nodes, from, direction, depth) {
    let edge = from;
    for (const node of nodes) {
      place(node, edge + direction * (gaps.siblings + reachOf(node)[direction > 0 ? 0 : 1]), depth);
      edge += direction * widthOf([node]);
    }
    return edge;
  }

  /**
   * One side of a row: the nodes that are kept, then their neighbours for as long as there is room.
   * @param {number[]} nodes from the spine outwards
   * @param {number} from
   * @param {1 | -1} direction
   * @param {number} depth
   */
  function fillSide(nodes, from, direction, depth) {
    const free = (direction > 0 ? room.right : room.left) - direction * from;
    const shown = new Set(nodes.filter((node) => kept.has(node) || isCousin(node, depth)));
    const anchors = [-1, ...[...shown].map((node) => nodes.indexOf(node))];
    const distance = (/** @type {number} */ index) => Math.min(...anchors.map((at) => Math.abs(at - index)));
    const most = widthOf(nodes) <= free ? Infinity : free - restWidth;
    for (const index of [...nodes.keys()].sort((a, b) => distance(a) - distance(b))) {
      if (widthOf([...new Set(shown).add(nodes[index])]) > most) break;
      shown.add(nodes[index]);
    }
    const leftOut = nodes.filter((node) => !shown.has(node));
    const siblings = nodes.filter((node) => shown.has(node) && !isCousin(node, depth));
    const edge = lineUp(siblings, from, direction, depth);
    const width = leftOut.length ? direction * restWidth : 0;
    if (width) rests.push({ parent: line[depth - 1], nodes: leftOut, x: edge + width / 2, depth });
    const cousins = nodes.filter((node) => isCousin(node, depth));
    lineUp(cousins, edge + width, direction, depth);
  }

  place(0, 0, 0);
  for (let depth = 1, row = childrenOf(0); row.length; depth++) {
    const width = widthOf(row);
    // The last row stands still while the search moves along it.
    const isStill = line[depth] === undefined || (!isFinal && !childrenOf(line[depth]).length);
    if (isStill && width <= room.left + room.right) {
      lineUp(row, Math.max(-room.left, Math.min(-(width + gaps.siblings) / 2, room.right - width)), 1, depth);
    } else {
      const onSpine = line[depth] ?? childrenOf(line[depth - 1] ?? row[0])[0];
      // Where the line has ended for good, its last row starts from the left.
      const spare =
        isFinal && line[depth] === undefined ? Math.floor(room.left / widthOf([row[0]]) - 0.5) : 0;
      const at = Math.min(row.length - 1, Math.max(0, row.indexOf(onSpine)) + Math.max(0, spare));
      const [left, right] = reachOf(row[at]);
      const before = row.slice(0, at).reverse();
      // On a narrow stage the spine bends, to leave room for the best so far.
      const best = before.filter((node) => kept.has(node) && !isCousin(node, depth));
      const least = Math.min(widthOf(before), widthOf(best) + restWidth);
      const x = isFinal ? 0 : Math.max(0, least + left - room.left);
      place(row[at], x, depth);
      fillSide(before, x - left, -1, depth);
      fillSide(row.slice(at + 1), x + right, 1, depth);
    }
    row = row.filter((node) => byId.has(node)).flatMap(childrenOf);
  }

  /** @param {Placed} node */
  function adopt(node) {
    node.children = childrenOf(node.id).flatMap((child) => byId.get(child) ?? []);
    for (const child of node.children.map(adopt)) {
      node.left = Math.max(node.left, node.x - child.x + child.left);
      node.right = Math.max(node.right, child.x - node.x + child.right);
      node.height = Math.max(node.height, child.height + 1);
    }
    return node;
  }
  return { root: adopt(/** @type {Placed} */ (byId.get(0))), byId, rests };
}
