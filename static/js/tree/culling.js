/** Finds the nodes that are on the stage, so that drawing costs the same however big the tree is. */

import { countWhile } from "../sorted.js";

/** @import { Camera } from "./camera.js" */
/** @import { Placed } from "./layout.js" */

const MARGIN = 90;
// A subtree narrower than this, in pixels, is one wedge; and no two nodes are drawn closer than that.
const TINY_SUBTREE = 14;
const CLOSEST = 5;
const MOST_EDGES_OFF_STAGE = 40;

/**
 * @param {Placed} root
 * @param {Camera} camera
 * @param {number} width
 * @param {number} height
 * @param {(node: Placed, parent: Placed | undefined, isTiny: boolean) => void} found
 */
export function forEachVisible(root, camera, width, height, found) {
  const [least, most] = [(-MARGIN - camera.x) / camera.across, (width + MARGIN - camera.x) / camera.across];

  /**
   * @param {Placed} node
   * @param {Placed | undefined} parent
   */
  function walk(node, parent) {
    const onStage = node.x + node.right >= least && node.x - node.left <= most;
    const isTiny = node.height > 0 && (node.left + node.right) * camera.across < TINY_SUBTREE;
    found(node, parent, isTiny);
    if (!onStage || isTiny || camera.project(node).y > height) return;
    const { children } = node;
    // Edges to children just off the stage still show that they exist.
    const all = children.length <= MOST_EDGES_OFF_STAGE;
    const step = CLOSEST / camera.across;
    let index = all ? 0 : Math.max(0, firstFrom(children, least) - 1);
    while (index < children.length) {
      const child = children[index];
      walk(child, node);
      if (!all && child.x > most) break;
      index = Math.max(index + 1, firstFrom(children, child.x + step));
    }
  }

  walk(root, undefined);
}

/**
 * @param {Placed[]} row
 * @param {number} x
 */
function firstFrom(row, x) {
  return countWhile(row.length, (index) => row[index].x < x);
}
