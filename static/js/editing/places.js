/** Keeps track of nodes while edits move them about, and while the drawing is some edits behind the text. */

/**
 * A node of the latest text. It has no path before it has been added, or once it has been deleted.
 * @typedef {{path: number[] | undefined}} Place
 * @typedef {{action: string, from: number[], to: number[]}} Edit
 */

export class Places {
  /** @type {Set<Place>} */
  #all = new Set();
  /** @type {Edit[]} */
  undrawn = [];

  /** @param {number[] | undefined} path where a node is in the drawing */
  drawnAt(path) {
    return this.at(this.undrawn.reduce(pathAfter, path));
  }

  /**
   * The same node always gives the same place.
   * @param {number[]} [path] where it is in the latest text; none for a node that is still to be added
   */
  at(path) {
    const place = (path && [...this.#all].find((each) => `${each.path}` === `${path}`)) ?? { path };
    this.#all.add(place);
    return place;
  }

  /** @param {Edit} edit one that the text now has */
  follow(edit) {
    for (const place of this.#all) place.path = pathAfter(place.path, edit);
    this.undrawn.push(edit);
  }
}

/**
 * @param {number[]} path
 * @param {number[]} of
 */
function isBelowParent(path, of) {
  return path.length >= of.length && of.slice(0, -1).every((index, depth) => path[depth] === index);
}

/**
 * @param {number[] | undefined} path
 * @param {Edit} edit
 */
function pathAfter(path, { action, from, to }) {
  if (!path || !from.length || !isBelowParent(path, from)) return path;
  const [moved, depth] = [[...path], from.length - 1];
  if (action === "delete") {
    if (path[depth] === from[depth]) return undefined;
    if (path[depth] > from[depth]) moved[depth]--;
  } else if (path[depth] === from[depth]) moved[depth] = to[depth];
  else if (path[depth] === to[depth]) moved[depth] = from[depth];
  return moved;
}
