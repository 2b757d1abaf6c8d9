/** Tables about what aids a search: an evaluation's terms, the table's entries, and each depth's answer. */

import { fill } from "../dom.js";
import { grouped, inFull, shortForm } from "../format.js";
import { changing, table } from "./facts.js";

/**
 * @param {Feature[]} features
 * @param {number[]} measures
 * @param {Value} value
 * @param {boolean} [isSquashed] whether the sum s counts as s / (1 + |s|)
 */
export function evaluationTerms(features, measures, value, isSquashed) {
  const terms = features.map(({ weight }, index) => weight * measures[index]);
  const written = (/** @type {number} */ term) => shortForm(term) ?? inFull(Number(term.toPrecision(12)));
  const sum = isSquashed ? written(Number(terms.reduce((a, b) => a + b, 0).toFixed(9))) : inFull(value);
  return table(
    isSquashed ? `Estimate = sum / (1 + |sum|) ≈ ${inFull(value)}` : "Estimate = Σ weight × feature",
    ["Feature", ...features.map(({ name }) => name.replace("_", " ")), "Sum"],
    [
      ["Weight", ...features.map(({ weight }) => inFull(weight)), ""],
      ["× Here", ...measures.map((measure) => inFull(measure)), ""],
      ["= Term", ...terms.map(written), sum],
    ],
    2,
  );
}

/**
 * @param {EventOf<"store">[]} entries
 * @param {TraceEvent | undefined} used
 * @param {import("../tree/model.js").TreeModel} model
 */
export function tableEntries(entries, used, model) {
  const rows = entries.map(({ node, kind, value, depth }) => {
    const moves = model.lineTo(node).map((id) => model.nodes[id].move);
    // A board of one column, as in Nim, is shorter to write than the way to it.
    const heaps = `${model.cellsAt(node).join(" ")}, ${model.playerName(model.nodes[node].type)}`;
    const { board } = model.trace;
    const name =
      board && node ? (board.columns === 1 ? heaps : moves.slice(1).join(" ")) : model.nodes[node].name;
    return [
      name ?? "",
      `${{ exact: "=", lower: "≥", upper: "≤" }[kind]} ${inFull(value)}`,
      String(depth ?? "all"),
    ];
  });
  const title = `Transposition table (${grouped(entries.at(-1)?.entries ?? 0)})`;
  return table(
    title,
    ["Position", "Value", "Depth"],
    rows,
    used?.type === "store" ? entries.indexOf(used) : -1,
  );
}

/**
 * @param {NonNullable<Result["deepening"]>} deepening
 * @param {boolean} isProved
 */
export function depthsTable({ answers, unfinished }, isProved) {
  const rows = answers.map(({ depth, move, value, nodes }) => [
    fill(changing(String(depth), { depth }), { "aria-label": `Depth ${depth}` }),
    move ?? "–",
    inFull(value),
    grouped(nodes),
  ]);
  const last = unfinished
    ? [String(unfinished), "ran out"]
    : [isProved ? "Proved" : changing("Deeper", { depth: answers.length + 1 })];
  return table(
    "Iterative deepening",
    ["Depth", "Move", "Value", "Nodes"],
    [...rows, last],
    answers.length - 1,
  );
}
