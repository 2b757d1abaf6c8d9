/**
 * The game so far, which is kept in the address beside the request.
 *
 * Against the computer, the request stays at the position that it had to answer, so that the tree shows the
 * search behind its move. That move is the extra `reply`, and no later search changes it.
 * The extra `earlier` lists the boards that the user has moved on from, for Undo.
 */

/**
 * A board, and whose move it was there. The last board of a game with dice has that game's seed.
 * @typedef {{position: string, reply?: string, mover?: Turn | null, dice?: string}} Left
 */

/** Each seed of the dice has this many rolls to itself. */
const ROLLS_PER_SEED = 10_000;

/**
 * @param {Extras} extras
 * @returns {Left[]}
 */
export function earlierBoards({ earlier }) {
  try {
    return JSON.parse(earlier ?? "[]").filter(
      (/** @type {Left} */ { position }) => typeof position === "string",
    );
  } catch {
    return []; // a link that was cut short still has its position
  }
}

/**
 * The extras once the user has moved on from a board.
 * @param {Extras} extras
 * @param {Left} board
 * @returns {Extras}
 */
export function leaving(extras, board) {
  return { ...extras, reply: undefined, earlier: JSON.stringify([...earlierBoards(extras), board]) };
}

/**
 * The position and the extras as they were before the user's last move, if there was one.
 * @param {Extras} extras
 */
export function takenBack(extras) {
  const boards = earlierBoards(extras);
  const board = boards.pop();
  if (!board) return undefined;
  const earlier = boards.length ? JSON.stringify(boards) : undefined;
  // If the computer has taken that side since, it would move at once, and the board would never be seen.
  const opponent = board.mover === extras.opponent ? undefined : extras.opponent;
  const dice = board.dice ?? extras.dice;
  return { position: board.position, extras: { ...extras, reply: board.reply, earlier, opponent, dice } };
}

/**
 * A seed and the count of this game's boards fix a roll, so Undo and a reload give the same dice.
 * @param {Extras} extras
 */
export function seedOfNextRoll(extras) {
  const endings = earlierBoards(extras).map(({ dice }) => dice !== undefined);
  return (Number(extras.dice || 1) || 0) * ROLLS_PER_SEED + endings.length - 1 - endings.lastIndexOf(true);
}
