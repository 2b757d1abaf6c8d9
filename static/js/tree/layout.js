/** Tidy tree layout: subtrees sit as close as their outlines allow, and parents above their children. */

/**
 * @typedef {object} Placed
 * @property {number} id
 * @property {number} x
 * @property {number} depth
 * @property {number} left how far the subtree reaches, from x
 * @property {number} right
 * @property {number} height levels below this node
 * @property {Placed[]} children
 */
/** @typedef {{left: number[], right: number[]}} Outline how far a subtree reaches on each level */
/** @typedef {{parent: number, nodes: number[], x: number, depth: number}} Rest siblings that a row only sums up */
/** @typedef {{root: Placed, byId: Map<number, Placed>, rests?: Rest[]}} Layout */

/**
 * @param {(node: number) => number[]} childrenOf the children to draw
 * @param {(node: number) => [left: number, right: number]} reachOf
 * @param {{siblings: number, cousins: number}} gaps
 * @returns {Layout}
 */
export function layOut(childrenOf, reachOf, gaps) {
  /** @type {Map<number, Placed>} */
  const byId = new Map();

  /**
   * Places each child relative to its parent.
   * @param {number} id
   * @param {number} depth
   * @returns {[Placed, Outline]}
   */
  function place(id, depth) {
    const subtrees = childrenOf(id).map((child) => place(child, depth + 1));
    const [left, right] = reachOf(id);
    const outline = { left: [left], right: [right] };
    const offsets = spread(subtrees.map(([, childOutline]) => childOutline));
    subtrees.forEach(([child, below], index) => {
      child.x = offsets[index];
      for (let level = 0; level < below.left.length; level++) {
        outline.left[level + 1] ??= below.left[level] - child.x;
        outline.right[level + 1] = below.right[level] + child.x;
      }
    });
    const placed = {
      id,
      x: 0,
      depth,
      left: Math.max(...outline.left),
      right: Math.max(...outline.right),
      height: outline.left.length - 1,
      children: subtrees.map(([child]) => child),
    };
    byId.set(id, placed);
    return [placed, outline];
  }

  /**
   * Packing from one side leaves a small subtree hugging a large one; the mean of both sides centres it.
   * @param {Outline[]} outlines
   */
  function spread(outlines) {
    if (outlines.length === 0) return [];
    const forward = pack(outlines, "left", "right");
    const backward = pack([...outlines].reverse(), "right", "left").reverse();
    const middle = (forward[forward.length - 1] - backward[0]) / 4;
    return forward.map((offset, index) => (offset - backward[index]) / 2 - middle);
  }

  /**
   * @param {Outline[]} outlines
   * @param {"left" | "right"} near the side that faces those already packed
   * @param {"left" | "right"} far
   */
  function pack(outlines, near, far) {
    /** @type {number[]} */
    const edge = [];
    return outlines.map((outline) => {
      let offset = 0;
      for (let level = 0; level < Math.min(edge.length, outline[near].length); level++) {
        offset = Math.max(
          offset,
          edge[level] + outline[near][level] + (level ? gaps.cousins : gaps.siblings),
        );
      }
      outline[far].forEach((reach, level) => {
        edge[level] = offset + reach;
      });
      return offset;
    });
  }

  /** @param {Placed} parent */
  function makeAbsolute(parent) {
    for (const child of parent.children) {
      child.x += parent.x;
      makeAbsolute(child);
    }
  }

  const [root] = place(0, 0);
  makeAbsolute(root);
  return { root, byId };
}

/**
 * Slides each row towards the root until it is within reach of it, or as near as its width allows.
 * Otherwise a path of first children would walk off the stage like a staircase.
 * @param {Layout} layout
 * @param {(node: number) => [left: number, right: number]} reachOf
 * @param {number} reach
 */
export function centreRows({ root }, reachOf, reach) {
  const rows = [[root]];
  for (let row = root.children; row.length; row = row.flatMap((node) => node.children)) rows.push(row);
  for (const row of rows.reverse()) {
    const [least, most] = [-reach - row[0].x, reach - row[row.length - 1].x];
    const shift =
      least > most ? Math.max(most, Math.min(least, -row[0].x)) : Math.max(least, Math.min(most, 0));
    for (const node of row) {
      node.x += shift;
      [node.left, node.right] = reachOf(node.id);
      for (const child of node.children) {
        node.left = Math.max(node.left, node.x - child.x + child.left);
        node.right = Math.max(node.right, child.x - node.x + child.right);
      }
    }
  }
}
