/** Fills a trace's caption templates, as plystep/trace/captions.py does, and sets the numbers in bold. */

import { html } from "./dom.js";
import { brief, grouped, inFull, rounded, show, toNumber } from "./format.js";

export const PLACEHOLDER = /\{(\w+)(?::(\w+))?(?::([\w ]+)\/([\w ]+))?\}/g;
/** @type {Record<string, string>} */
const BOUND_WORDS = { exact: "", lower: "at least ", upper: "at most " };
const LONGEST_LIST = 9;

/** @type {typeof import("./equations.js") | undefined} */
let equations;

/**
 * Fetches what a trace's captions need: most have no equations.
 * @param {Trace} trace
 */
export async function prepareCaptions({ script }) {
  if (Object.values(script.lines).some((line) => /[\d})] = \{/.test(line.caption)))
    equations = await import("./equations.js");
}

/**
 * @param {string} template
 * @param {Record<string, any>} source an event or the result
 * @param {Trace} trace
 */
export function caption(template, source, trace) {
  /** @type {(Node | string)[]} */
  const parts = [];
  const inEquations = equations?.equationTexts(template, source, trace);
  let done = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    const text = inEquations?.get(match.index);
    parts.push(
      template.slice(done, match.index),
      ...(text ? [html("b", {}, text)] : filled(match, source, trace)),
    );
    done = match.index + match[0].length;
  }
  return [...parts, template.slice(done)];
}

/**
 * @param {string[]} placeholder
 * @param {Record<string, any>} source
 * @param {Trace} trace
 */
function filled([, field, style, one, many], source, { nodes, players, result }) {
  const value = source[field];
  /** @param {string} text */
  const bold = (text) => html("b", { class: style === "max" || style === "min" ? style : undefined }, text);
  switch (style) {
    case "name":
      return nodes[value].name
        ? [bold(nodes[value].name)]
        : [
            "the leaf ",
            bold(nodes[value].utilities ? asTuple(nodes[value].utilities) : inFull(nodes[value].value ?? 0)),
          ];
    case "player":
      return [`Player ${(nodes[value].player ?? 0) + 1}`];
    case "tuple":
      return [bold(asTuple(value))];
    case "negated":
      return [bold(inFull(-toNumber(value)))];
    case "source":
      return [nodes[value].name ? bold(nodes[value].name) : "the leaf"];
    case "at": {
      const { changes, parent, name } = nodes[value];
      const mover = Reflect.get(players, nodes[parent ?? 0].type); // chance has no name
      return [changes ? `after ${mover ? `${mover}’s ` : ""}` : "at ", bold(name ?? "")];
    }
    case "route": {
      const moves = [];
      for (let node = value; node; node = nodes[node].parent) moves.unshift(nodes[node].move ?? "");
      return nodes[value].changes ? ["after ", bold(listed(moves))] : ["at ", bold(nodes[value].name ?? "")];
    }
    case "text":
      return [bold(value)];
    case "probability":
      return [bold(inFull(nodes[value].probability ?? 0))];
    case "count": {
      const count = Array.isArray(value) ? value.length : value;
      return [`${grouped(count)} ${count === 1 ? one : many}`];
    }
    case "bound":
      return [BOUND_WORDS[source.kind], bold(inFull(value))];
    case "chosen":
      return [bold(show(value[source.children.indexOf(source.chosen)], 2))];
    case "rounded":
      return [bold(rounded(value))];
    case "list":
      return [listed(value)];
    default:
      // Only a sample is approximate: what a full search proves is never rounded.
      return [bold("nodes_visited" in result && !result.iterations ? inFull(value) : brief(value))];
  }
}

/** @param {Value[]} utilities */
function asTuple(utilities) {
  return `(${utilities.map((each) => inFull(each)).join(", ")})`;
}

/** @param {string[]} labels */
function listed(labels) {
  return labels.slice(0, LONGEST_LIST).join(" → ") + (labels.length > LONGEST_LIST ? " → …" : "");
}
