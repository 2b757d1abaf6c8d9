/** The Games page. The server knows the rules; this only shows the moves that it offers. */

import { Endpoint, Refusal } from "../api.js";
import { byId, onClick } from "../dom.js";
import { showPlayBoard } from "../views/play-board.js";
import { Workbench } from "../workbench.js";

const positions = new Endpoint("positions");
const moves = new Endpoint("positions");
/** @type {{before: unknown, after: string}[]} the moves made on the board */
let played = [];

const workbench = new Workbench({
  async asked({ game, position }) {
    moves.cancel();
    if (played.at(-1)?.after !== position) played = [];
    byId("undo-move", HTMLButtonElement).disabled = played.length === 0;
    /** @type {Position | Refusal | undefined} */
    const read = await positions.post({ game, position });
    if (!read) return;
    byId("board").inert = read instanceof Refusal;
    byId("game-status").textContent = read instanceof Refusal ? "" : read.description;
    if (!(read instanceof Refusal)) showPlayBoard(byId("board"), read, play);
  },
});

/** @param {string} move */
async function play(move) {
  const { game, position } = workbench.request;
  /** @type {Position | Refusal | undefined} */
  const next = await moves.post({ game, position, moves: [move] });
  if (next instanceof Refusal) workbench.form.showFault(next.fault);
  else if (next) setPosition(next.position);
}

/** @param {string} position */
function setPosition(position) {
  played.push({ before: workbench.request.position, after: position });
  workbench.change({ position });
}

onClick("undo-move", () => workbench.change({ position: played.pop()?.before }));
onClick("new-game", () => setPosition(""));
workbench.start();
