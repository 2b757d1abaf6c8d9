/**
 * The Games page. The server knows the rules; this only shows the moves that it offers.
 *
 * Against the computer, the request stays at the position that it had to answer, so that the tree shows
 * the search behind its reply, while the board to play on and the box show the position after that reply.
 */

import { Endpoint, Refusal } from "../api.js";
import { loadBoards } from "../boards/board.js";
import { showPlayBoard } from "../boards/play-board.js";
import { api, byId, onClick, viewing } from "../page.js";
import { TreeStage } from "../tree/stage.js";
import { showWeights } from "../views/weights.js";
import { END, Workbench } from "../workbench.js";

const positions = new Endpoint(api, "positions");
const moves = new Endpoint(api, "positions");
const positionBox = byId("position", HTMLTextAreaElement);
const opponent = byId("opponent", HTMLSelectElement);
/** @type {{before: unknown, after: string}[]} the moves made on the board */
let played = [];
/** @type {string | undefined} the position on the board, when that is a reply ahead of the request */
let afterReply;
/** @type {Position | undefined} the latest that was sent to the board */
let shown;
/** @type {Promise<Position | undefined>} the request's position, as the server read it */
let asked = Promise.resolve(undefined);

const workbench = new Workbench(
  { api, Stage: TreeStage },
  {
    entailed: ({ game }) =>
      game ? { position: "", depth: undefined, weights: undefined, budget: undefined } : {},
    asked({ game, position }) {
      moves.cancel();
      // The last game's board must not be played on while this game's is on its way.
      if (game !== shown?.game) [shown, byId("board").inert] = [undefined, true];
      if (played.at(-1)?.after !== position) played = [];
      byId("undo-move", HTMLButtonElement).disabled = played.length === 0;
      opponent.value = workbench.extras.opponent ?? "";
      asked = read({ game, position });
    },
    async answered(outcome) {
      if (outcome instanceof Refusal) return;
      const { depth } = outcome.result;
      const depthBox = document.querySelector("[name=depth]");
      depthBox?.setAttribute(
        "placeholder",
        workbench.request.budget ? "by budget" : String(depth ?? "to the end"),
      );
      const position = await asked;
      const reply = position?.moves.find(({ label }) => label === outcome.result.move);
      if (!position || !reply || position.turn !== workbench.extras.opponent) return;
      const after = await moves.post({
        game: position.game,
        position: position.position,
        moves: [reply.label],
      });
      if (after && !(after instanceof Refusal)) showPosition(after, reply);
    },
  },
);

/** @param {ApiRequest} request */
async function read(request) {
  /** @type {Position | Refusal | undefined} */
  const position = await positions.post(request);
  if (!position) return undefined;
  if (position instanceof Refusal) {
    byId("board").inert = true;
    for (const id of ["game-status", "assumptions"]) byId(id).textContent = "";
    return undefined;
  }
  byId("assumptions").textContent = position.assumptions.join(" ");
  [opponent.options[1].text, opponent.options[2].text] = [position.players.max, position.players.min];
  showWeights(position.features, workbench.request, (weights) => workbench.change({ weights }, "typed"));
  showPosition(position);
  return position;
}

/**
 * @param {Position} position
 * @param {MoveView} [reply] the computer's move, which led to it
 */
async function showPosition(position, reply) {
  shown = position;
  // The player needs the same script, and reports it if that does not come.
  const boards = await loadBoards(position.board, viewing(workbench.extras).seat).catch(console.warn);
  if (!boards || shown !== position) return;
  const isWaiting = position.turn !== null && position.turn === workbench.extras.opponent;
  afterReply = reply && position.position;
  if (document.activeElement !== positionBox) writeReply();
  byId("game-status").classList.toggle("over", position.turn === null);
  byId("board").inert = isWaiting;
  byId("game-status").textContent = `· ${reply ? `Reply: ${reply.label} · ` : ""}${position.description}`;
  showPlayBoard(byId("board"), boards, position, reply?.changes ?? [], async ({ label }) => {
    /** @type {Position | Refusal | undefined} */
    const next = await moves.post({ game: position.game, position: position.position, moves: [label] });
    if (next instanceof Refusal) workbench.form.showFault(next.fault);
    else if (next) setPosition(next.position);
  });
}

/** Put the computer's reply in the position box. Callers wait until nobody is typing there. */
function writeReply() {
  if (afterReply && workbench.isCurrent) positionBox.value = afterReply;
}

/** @param {string} position */
function setPosition(position) {
  played.push({ before: workbench.request.position, after: position });
  // Against the computer, start at the result: it says what the reply is.
  workbench.change({ position }, "chosen", workbench.extras.opponent ? END : 0);
}

opponent.addEventListener("change", () => {
  workbench.extras.opponent = opponent.value || undefined;
  workbench.change(afterReply ? { position: afterReply } : {}, "chosen", END);
});
positionBox.addEventListener("blur", writeReply);
onClick("undo-move", () => workbench.change({ position: played.pop()?.before }));
onClick("new-game", () => setPosition(""));
workbench.stage.inspector.element.hidden = false; // so that the layout does not shift at the first reply
workbench.start();
