/** Small tables about a search: an evaluation's terms, the table's entries, depths, savings, merged searches. */

import { html } from "../dom.js";
import { grouped, show } from "../format.js";

/** @typedef {Node | string} Cell */

const MOST_MOVES = 8;

/**
 * @param {string} title
 * @param {Cell[]} heads
 * @param {Cell[][]} rows
 * @param {number} marked the row to highlight
 */
export function table(title, heads, rows, marked = -1) {
  const body = rows.map(([head, ...cells], index) =>
    html(
      "tr",
      { class: index === marked ? "marked" : undefined },
      html("th", { scope: "row" }, head),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const head = heads.length
    ? [html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text)))]
    : [];
  const facts = html("table", { class: "facts" }, html("caption", {}, title), ...head, ...body);
  return html("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": title }, facts);
}

/**
 * A button that changes the request.
 * @param {string} text
 * @param {ApiRequest} fields
 */
function changing(text, fields) {
  return html("button", { type: "button", class: "link", "data-request": JSON.stringify(fields) }, text);
}

/**
 * @param {Feature[]} features
 * @param {number[]} measures
 * @param {Value} value
 */
export function evaluationTerms(features, measures, value) {
  const terms = features.map(({ weight }, index) => Number((weight * measures[index]).toPrecision(12)));
  return table(
    "Estimate = Σ weight × feature",
    ["Feature", ...features.map(({ name }) => name.replace("_", " ")), "Sum"],
    [
      ["Weight", ...features.map(({ weight }) => show(weight)), ""],
      ["× Here", ...measures.map((measure) => show(measure)), ""],
      ["= Term", ...terms.map((term) => show(term)), show(value)],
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
    const board = model.boardAt(node);
    const heaps = `${board?.cells.join(" ")}, ${model.playerName(model.nodes[node].type)}`;
    const name =
      model.trace.board && node
        ? board?.columns === 1
          ? heaps
          : moves.slice(1).join(" ")
        : model.nodes[node].name;
    return [
      name ?? "",
      `${{ exact: "=", lower: "≥", upper: "≤" }[kind]} ${show(value)}`,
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
    changing(`Depth ${depth}`, { depth }),
    move ?? "–",
    show(value),
    grouped(nodes),
  ]);
  const last = unfinished
    ? [`Depth ${unfinished}`, "ran out"]
    : [isProved ? "Proved" : changing("Deeper", { depth: answers.length + 1 })];
  return table(
    "Iterative deepening",
    ["Search", "Move", "Value", "Nodes"],
    [...rows, last],
    answers.length - 1,
  );
}

/** @param {Trace} trace */
export function savings({ result: { baselines, leaves_evaluated } }) {
  if (!baselines) return [];
  /** @type {[string, Count][]} */
  const counts = [
    ["Plain minimax", baselines.minimax],
    ["This search", { leaves: leaves_evaluated, exact: true }],
    ["Best order, no table", baselines.best],
  ];
  const most = Math.max(...counts.map(([, count]) => count?.leaves ?? 0));
  const rows = counts.map(([name, count]) => [
    name,
    count ? `${count.exact ? "" : "about "}${grouped(count.leaves)}` : "not counted",
    count ? html("meter", { value: count.leaves, max: most, "aria-label": name }) : "",
  ]);
  return [table("Leaves read", [], rows, 1)];
}

/** @param {Result} result */
export function searchesTable({ root_moves = [] }) {
  const count = root_moves[0]?.visits_by_search.length ?? 0;
  if (count < 2) return [];
  const top = new Set([...root_moves].sort((a, b) => b.visits - a.visits).slice(0, MOST_MOVES));
  const moves = root_moves.filter((move) => top.has(move));
  const rows = Array.from({ length: count }, (_, shown) => [
    changing(`Search ${shown + 1}`, { shown }),
    ...moves.map((move) => grouped(move.visits_by_search[shown])),
  ]);
  const merged = ["Merged", ...moves.map((move) => grouped(move.visits))];
  return [
    table("Visits to the root’s moves", ["Move", ...moves.map(({ move }) => move)], [merged, ...rows], 0),
  ];
}
