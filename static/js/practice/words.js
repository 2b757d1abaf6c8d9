/** What is said beside the student's sheet: the task, and then how it was graded. */

import { Refusal } from "../api.js";
import { html } from "../dom.js";

/** The grader's rule, as plystep/export/task.py words it. */
const ROUNDING =
  "You may round to one or more decimals, if the result is not 0 and no other value here rounds to it.";

/**
 * @param {import("../tree/model.js").TreeModel} model
 * @param {{request: ApiRequest, extras: Extras}} state
 */
export function taskWords(model, { request, extras }) {
  const { hasWindows, nodes, trace } = model;
  const cuts = hasWindows
    ? ` Click each branch that is cut (${rules({ ...trace.options, ...request })}).`
    : "";
  const bounds = hasWindows && extras.ask !== "numbers" ? " (with ≥ or ≤ if it is only a bound)" : "";
  const windows = hasWindows && extras.ask === "windows" ? " and its α and β" : "";
  const hasFractions = nodes.some(({ type, value }) => type === "chance" || Number(value) % 1);
  const rounding = hasFractions ? ` ${ROUNDING}` : "";
  return {
    phase: "Your turn",
    parts: [`Click each inner node and type its value${bounds}${windows}.${rounding}${cuts} Then check.`],
  };
}

/** @param {ApiRequest} request */
function rules({ cutoff, returns, update_first, order }) {
  return [
    cutoff === ">" ? "a tie does not cut" : "a tie cuts",
    returns === "fail-hard" && "fail-hard",
    update_first === false && "test before updating",
    order && order !== "given" && `moves are tried in ${order} order`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** @param {Grade | Refusal} grade */
export function gradeWords(grade) {
  if (grade instanceof Refusal) return { phase: "Not checked", parts: [grade.message] };
  if (grade.correct) return { phase: "Correct", parts: ["Every value and every cut is right."] };
  const more = grade.mistakes.length - 1;
  const rest = more ? ` (${more} more after this.)` : "";
  const named = grade.misconceptions.slice(0, 2).flatMap(({ message }) => ["\n", html("b", {}, message)]);
  return { phase: "Not yet", parts: [grade.mistakes[0].message + rest, ...named] };
}
