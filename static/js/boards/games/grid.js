/** A state of a user's own game that is a grid. */

/** @type {BoardView} */
export const view = { largest: 100 };
