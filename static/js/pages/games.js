/**
 * The Games page. The server knows the rules; this only shows the moves that it offers.
 * The board follows from the request's position and the record of the game: see boards/record.js.
 */

import { Endpoint, Refusal } from "../api.js";
import { loadBoards } from "../boards/board.js";
import { showDiceBoard, showHopBoard } from "../boards/hop-board.js";
import { showPlayBoard } from "../boards/play-board.js";
import { earlierBoards, leaving, seedOfNextRoll, takenBack } from "../boards/record.js";
import { hasFocus } from "../dom.js";
import { api, byId, onClick, viewing } from "../page.js";
import { END } from "../player.js";
import { TreeStage } from "../tree/stage.js";
import { isFailureShown, untilAnswered } from "../views/failure.js";
import { Weights } from "../views/weights.js";
import { Workbench } from "../workbench.js";

const board = byId("board");
const positionBox = byId("position", HTMLTextAreaElement);
const diceSeed = byId("dice", HTMLInputElement);
const opponent = byId("opponent", HTMLSelectElement);
/** @type {Position | undefined} what is on the board, unless that is out of date */
let shown;
/** What the board shows or is waiting for, and how to stop waiting. */
let wanted = { key: "", reading: new AbortController() };
let isMoving = false;
/** Whether the user has just begun a game, in which the computer may have the first roll. Back never does. */
let isBeginning = false;

const workbench = new Workbench(
  { api, Stage: TreeStage },
  {
    work: ["opponent", "reply", "earlier"],
    entailed,
    asked: follow,
    answered(outcome) {
      if (outcome instanceof Refusal) return;
      const usual = workbench.request.budget ? "by budget" : String(outcome.result.depth ?? "to the end");
      document.querySelector("[name=depth]")?.setAttribute("placeholder", usual);
      replyIfDue();
      showState();
    },
  },
);

const weights = new Weights((given) => {
  const { transport } = workbench.player;
  workbench.change({ weights: given }, "typed", workbench.stage.timeline?.atEnd ? END : transport.step);
});

/**
 * The page's defaults go into the request as ordinary fields, so that a link means the same to the API.
 * @param {ApiRequest} fields that are about to change
 * @returns {ApiRequest}
 */
function entailed({ game, algorithm, budget }) {
  const { request } = workbench;
  const option = optionOf(game ?? request.game);
  const { depth, iterations, position = "" } = JSON.parse(option?.getAttribute("data-defaults") ?? "{}");
  if (game) return { position, weights: undefined, budget: undefined, depth, iterations };
  // Deepening should stop at its budget, and not at a depth that the user never chose.
  if (budget && request.depth === depth) return { depth: undefined };
  return algorithm ? { iterations: request.iterations ?? iterations } : {};
}

/** Bring the board up to the state. A change of algorithm or of an option leaves it alone. */
function follow() {
  const { request, extras } = workbench;
  const key = JSON.stringify([request.game, request.position, extras.reply, extras.opponent]);
  if (key !== wanted.key) readBoard(want(key));
  showState();
}

/** @param {string} key */
function want(key) {
  wanted.reading.abort();
  wanted = { key, reading: new AbortController() };
  shown = undefined;
  return wanted.reading.signal;
}

/** @param {AbortSignal} signal */
async function readBoard(signal) {
  const { request, extras } = workbench;
  const { game, position } = request;
  /** @type {(moves: string[]) => Promise<Position | Refusal | undefined>} */
  const read = (moves) =>
    untilAnswered(() => new Endpoint(api, "positions").post({ game, position, moves }), signal);
  const [searched, replied] = await Promise.all([read([]), extras.reply ? read([extras.reply]) : undefined]);
  if (!searched || signal.aborted) return;
  if (searched instanceof Refusal) {
    // The search is refused too, and says why.
    for (const id of ["game-status", "assumptions"]) byId(id).textContent = "";
    return;
  }
  // The player needs the same script, and reports it if that does not come.
  const boards = await loadBoards(searched.board, viewing(extras).seat).catch(console.warn);
  if (signal.aborted) return;
  if (!boards) {
    wanted.key = ""; // so that the next change tries again
    return;
  }

  // Only a damaged link has a reply that is not legal.
  if (replied instanceof Refusal) return setReply("");
  shown = replied ?? searched;
  byId("assumptions").textContent = searched.assumptions.join(" ");
  [opponent.options[1].text, opponent.options[2].text] = [searched.players.max, searched.players.min];
  weights.offer(searched.features);
  const lastMove = searched.moves.find(({ label }) => label === extras.reply);
  const hadFocus = hasFocus(board);
  const showBoard =
    shown.turn === "chance" ? showDiceBoard : shown.stages.length ? showHopBoard : showPlayBoard;
  board.style.setProperty("--width", `${boards.view.playWidth}px`);
  showBoard(board, boards, shown, lastMove?.changes ?? [], play);
  if (hadFocus && !hasFocus(board)) byId("new-game").focus({ preventScroll: true });
  showState();
  replyIfDue();
  if (isBeginning && shown.turn === "chance" && shown.mover === workbench.extras.opponent) play(undefined);
  isBeginning = false;
}

/** @param {unknown} game */
function optionOf(game) {
  return document.querySelector(`[name=game] [value="${CSS.escape(String(game))}"]`);
}

function hasDice() {
  return optionOf(workbench.request.game)?.hasAttribute("data-dice");
}

function isComputersTurn() {
  return shown?.turn === (workbench.extras.opponent ?? "") && !workbench.extras.reply;
}

/** What the search on the stage would play, if that search is of the request as it stands. */
function searchedMove() {
  return workbench.isCurrent ? workbench.stage.timeline?.trace.result.move : undefined;
}

/** The computer moves once both the board and the search have come, in either order. */
function replyIfDue() {
  const move = searchedMove();
  if (move && isComputersTurn()) setReply(move);
}

/** @param {string} reply */
function setReply(reply) {
  workbench.extras.reply = reply;
  workbench.history.amend(workbench);
  workbench.remember({});
  follow();
}

/** Show all that needs no reply from the server. */
function showState() {
  const { request, extras } = workbench;
  opponent.value = extras.opponent ?? "";
  weights.show(request);
  byId("dice-field").hidden = !hasDice();
  if (!hasFocus(diceSeed)) diceSeed.value = extras.dice ?? "";
  const undo = byId("undo-move");
  undo.ariaDisabled = String(undo.classList.toggle("spent", !earlierBoards(extras).length && !isMoving));
  // Not `inert`, which would take the focus from someone who plays by keyboard.
  board.ariaDisabled = String(!shown || isMoving || isComputersTurn());
  if (!shown) return;
  if (extras.reply && document.activeElement !== positionBox) positionBox.value = shown.position;
  const move = searchedMove() ?? extras.reply;
  const aside = move === extras.reply ? "" : ` (this search would play ${move})`;
  const reply = extras.reply ? `Reply: ${extras.reply}${aside} · ` : "";
  const waiting = isComputersTurn() ? ", once the search is done" : "";
  byId("game-status").textContent = `· ${reply}${shown.description}${waiting}`;
  byId("game-status").classList.toggle("over", shown.turn === null);
}

/** @param {string | undefined} label with none, the dice are rolled */
async function play(label) {
  const [from, before] = [shown, wanted];
  if (!from) return;
  isMoving = true;
  showState();
  await workbench.enqueue(async (ask) => {
    /** @type {Position | Refusal | undefined} */
    const next = await ask("positions", {
      game: from.game,
      position: from.position,
      moves: label ? [label] : [],
      // The computer rolls its own dice.
      seed: !label || workbench.extras.opponent ? seedOfNextRoll(workbench.extras) : undefined,
    });
    // Meanwhile the user may have typed another position, or chosen another game.
    if (!next || wanted !== before) return;
    if (next instanceof Refusal) workbench.form.showFault(next.fault);
    else moveOn(next.position);
  });
  isMoving = false;
  showState();
}

/**
 * @param {string} position
 * @param {boolean} isNewGame which has new dice too
 */
function moveOn(position, isNewGame = false) {
  const { request, extras } = workbench;
  const left = { position: String(request.position ?? ""), reply: extras.reply, mover: shown?.mover };
  // Undo may lead back to a board where the computer has yet to move. It then still should.
  const board = isComputersTurn() ? { position: left.position } : left;
  const dice = isNewGame && hasDice() ? (extras.dice ?? "") : undefined;
  const next = dice === undefined ? extras.dice : String(Number(dice || 1) + 1);
  setBoard(position, { ...leaving(extras, { ...board, dice }), dice: next });
}

/**
 * @param {unknown} position
 * @param {Extras} extras
 */
function setBoard(position, extras) {
  workbench.extras = extras;
  // Against the computer, start at the result: it says what the reply is.
  workbench.change({ position }, "chosen", extras.opponent ? END : 0);
}

/** Another game, or a typed position, does not follow from the moves so far. */
function startAfresh() {
  Object.assign(workbench.extras, { reply: undefined, earlier: undefined });
  want("");
}

board.addEventListener(
  "click",
  (event) => {
    // The second half of a double click was aimed at the board before the move.
    if (board.ariaDisabled === "true" || event.detail > 1) event.stopPropagation();
  },
  { capture: true },
);
opponent.addEventListener("change", () => {
  const side = opponent.value || undefined;
  workbench.enqueue(async (ask) => {
    // A reply that has been played becomes part of the position.
    const { game, position } = workbench.request;
    const { reply } = workbench.extras;
    const after = reply ? await ask("positions", { game, position, moves: [reply] }) : { position };
    if (!after || after instanceof Refusal || workbench.request.position !== position) return;
    isBeginning = true;
    setBoard(after.position, { ...workbench.extras, opponent: side, reply: undefined });
  });
});
onClick("undo-move", () => {
  if (isMoving && isFailureShown()) return workbench.dropActions();
  workbench.enqueue(() => {
    const before = takenBack(workbench.extras);
    if (before) setBoard(before.position, before.extras);
  });
});
onClick("new-game", () => {
  workbench.dropActions();
  isBeginning = true;
  moveOn("", true);
});
diceSeed.addEventListener("input", () => {
  if (diceSeed.validity.valid) workbench.remember({ dice: diceSeed.value || "1" });
});
for (const control of document.querySelectorAll("[name=game], [name=position]"))
  control.addEventListener("input", startAfresh);
// The form has just put the searched position in its box, where the one after the reply belongs.
byId("controls").addEventListener("input", ({ target }) => target !== opponent && showState());
positionBox.addEventListener("blur", showState);
workbench.stage.inspector.element.hidden = false; // so that the layout does not shift at the first reply
workbench.start();
