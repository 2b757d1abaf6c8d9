/** What is said beside the student's sheet: the task, and then how it was graded. */

import { Refusal } from "../api.js";
import { html } from "../dom.js";
import { inFull } from "../format.js";

/** The grader's rule, as plystep/export/task.py words it. */
const ROUNDING =
  "You may round to one or more decimals, if the result is not 0 and no other value here rounds to it.";

/**
 * @param {import("../tree/model.js").TreeModel} model
 * @param {{request: ApiRequest, extras: Extras}} state
 */
export function taskWords(model, { request, extras }) {
  const { hasWindows, nodes, trace } = model;
  const fields = { ...trace.options, ...request };
  if (trace.result.root_for) {
    const playouts = `MAX’s reward from the playout is ${[fields.playouts].flat().join(", then ")}`;
    const mean = trace.result.scale?.raw ? "−mean" : "1 − mean";
    const flipped = trace.result.counts_for ? ` Totals are MAX’s, so MIN uses ${mean}.` : "";
    const task = `Run MCTS with c = ${fields.c ?? "√2"}.${flipped} ${playouts}. The root’s total is ${trace.result.root_for.toUpperCase()}’s.`;
    return {
      phase: "Your turn",
      parts: [`${task} Click each node that changes and type its new total/visits. Then check.`],
    };
  }
  if (trace.result.utilities) {
    const cuts = fields.utility_sum
      ? ` They add up to ${fields.utility_sum} at most: click each branch that is cut.`
      : "";
    const task = "Click each inner node and type its tuple of utilities. A tie goes to the first child.";
    return { phase: "Your turn", parts: [`${task}${cuts} Then check.`] };
  }
  const cuts = hasWindows ? ` Click each branch that is cut (${rules(fields, trace)}).` : "";
  const bounds = hasWindows && extras.ask !== "numbers" ? " (with ≥ or ≤ if it is only a bound)" : "";
  const windows = hasWindows && extras.ask === "windows" ? " and its α and β" : "";
  const hasFractions = nodes.some(({ type, value }) => type === "chance" || Number(value) % 1);
  const rounding = hasFractions ? ` ${ROUNDING}` : "";
  return {
    phase: "Your turn",
    parts: [
      `Click each inner node and type its value${trace.form ? " for the player to move" : ""}${bounds}${windows}.${rounding}${cuts} Then check.`,
    ],
  };
}

/**
 * The title of the box on a node's card, and an example of what goes in it.
 * @param {Trace} trace
 */
export function boxWords({ result }) {
  if (result.root_for) return ["New total/visits", "8/11"];
  if (result.utilities) return ["Utilities", result.utilities.map((_, place) => place + 1).join(",")];
  return ["Value, ≥ or ≤", "5, >=6, <=2"];
}

/**
 * @param {ApiRequest} request
 * @param {Trace} trace
 */
function rules({ cutoff, returns, update_first, order, window }, { bounds }) {
  return [
    bounds && `every leaf is from ${bounds.map((end) => inFull(end)).join(" to ")}`,
    window && `α and β start at ${[window].flat().join(", ")}`,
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
