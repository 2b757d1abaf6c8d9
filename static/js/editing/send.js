/** Has the server make one edit in the text. */

import { Refusal } from "../api.js";
import { END } from "../player.js";

/** @import { Change, Editor } from "./editor.js" */

const OUT_OF_DATE = "This drawing is out of date. Correct the text, or undo, first.";

/**
 * @param {Editor} editor
 * @param {import("../actions.js").Ask} ask
 * @param {Change} change
 * @returns {Promise<string | undefined>} why it was refused, if it was
 */
export async function send(editor, ask, change) {
  const { workbench, places, typed, workedOut } = editor;
  const { place, action, to, child } = change;
  if (workbench.request.tree !== editor.tree) await workbench.settled();
  const [{ tree }, { path }] = [workbench.request, place];
  if (tree !== editor.tree) return OUT_OF_DATE;
  if (!path) return undefined;

  const parent = child ? path : path.slice(0, -1);
  const isOutcome = (/** @type {number[] | undefined} */ at) =>
    at?.length && `${at.slice(0, -1)}` === `${parent}`;
  const held = [...typed].filter((each) => each.isHeld && isOutcome(each.place.path));
  const keep = Object.fromEntries(held.map((each) => [each.place.path?.at(-1), each.to]));
  const outcomes = [...workedOut].filter((each) => isOutcome(each.path));
  const free = outcomes.map((each) => each.path?.at(-1));
  const text = typeof tree === "string" ? tree : JSON.stringify(tree);
  /** @type {EditedTree | Refusal | undefined} */
  const edited = await ask("trees/edit", { text, path, action, to, keep, free });
  if (!edited) return undefined;
  // Typing in the text meanwhile must not be overwritten.
  if (workbench.request.tree !== tree) return send(editor, ask, change);
  if (edited instanceof Refusal) {
    change.isHeld = edited.fault.loc[1] === "keep";
    return edited.message;
  }

  places.follow({ action, from: path, to: edited.path });
  if (child) child.path = edited.path;
  if (edited.free) {
    for (const each of held) typed.delete(each);
    for (const each of outcomes) workedOut.delete(each);
    for (const index of edited.free) workedOut.add(places.at([...parent, index]));
  }
  editor.tree = edited.text;
  workbench.change({ tree: edited.text }, "chosen", END);
  return undefined;
}
