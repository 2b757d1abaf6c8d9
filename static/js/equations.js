/** Prints an equation so that it holds on a calculator, as plystep/trace/equations.py does. */

import { PLACEHOLDER } from "./captions.js";
import { decimalsApart, inFull, MOST_DECIMALS, NOISE, shortForm, show, toNumber } from "./format.js";

const NUMBER = String.raw`\{\w+(?::(?:rounded|chosen|probability))?\}`;
const TERM = String.raw`[−(√]*(?:ln )?(?:${NUMBER}|\d[\d.]*(?:e[-+]\d+)?)\)*`;
const EQUATION = new RegExp(`(${TERM}(?:(?: [+−×/] |[ /])${TERM})+) = ${NUMBER}`, "g");

/**
 * The text of each placeholder that an equation has, wherever it stands, by its place in the template.
 * @param {string} template
 * @param {Record<string, any>} source
 * @param {Trace} trace
 */
export function equationTexts(template, source, { nodes }) {
  /** @type {Record<string, number>} */
  const numbers = {};
  const equations = [...template.matchAll(EQUATION)].map(([equation, formula]) => {
    const matches = [...equation.matchAll(PLACEHOLDER)];
    for (const [name, field, style] of matches) {
      const value = source[field];
      numbers[name] =
        style === "probability"
          ? (nodes[value].probability ?? 0)
          : toNumber(style === "chosen" ? value[source.children.indexOf(source.chosen)] : value);
    }
    const [, field, style] = matches[matches.length - 1];
    const decimals = decimalsApart(style === "chosen" ? source[field] : [], style ? 2 : 3);
    return { formula: formula.replace(PLACEHOLDER, "{}"), names: matches.map(([name]) => name), decimals };
  });
  const texts = equations.length ? workedTogether(equations, numbers) : {};
  return new Map(
    [...template.matchAll(PLACEHOLDER)].map(({ 0: name, index }) => [
      index,
      texts[name] && bracketed(texts[name], template.slice(0, index), template.slice(index + name.length)),
    ]),
  );
}

/**
 * One text for each name, with which all the equations hold.
 * @param {{formula: string, names: string[], decimals: number}[]} equations which name their terms, then their result
 * @param {Record<string, number>} numbers
 */
function workedTogether(equations, numbers) {
  const alone = (/** @type {number} */ extra) =>
    equations.map(({ formula, names, decimals }) => {
      const terms = names.map((name) => numbers[name]);
      const printed = worked(formula, terms, terms.pop() ?? 0, Math.min(decimals + extra, MOST_DECIMALS));
      return Object.fromEntries(names.map((name, at) => [name, printed[at].replace(/[()]/g, "")]));
    });
  /** @type {(equation: (typeof equations)[0], at: number) => boolean} */
  const holds = ({ formula, names }, at) => {
    const terms = names.map((name) => texts[name]);
    const answer = terms.pop() ?? "";
    const miss = Math.abs(
      calculate(formula.replaceAll("{}", () => `(${terms.shift()})`)) - calculate(answer),
    );
    const places = answer.split(".")[1]?.length ?? MOST_DECIMALS;
    return names.every((name) => texts[name] === owns[at][name]) || miss * 10 ** places < 0.499;
  };

  // A number keeps its first text. If that is too coarse for a later equation, all but the last result grow.
  const [last] = equations[equations.length - 1].names.slice(-1);
  let owns = alone(0);
  const lastResult = { [last]: owns[owns.length - 1][last] };
  /** @type {Record<string, string>} */
  let texts = {};
  for (let extra = 1; extra < MOST_DECIMALS; extra++) {
    texts = Object.assign({}, ...[...owns].reverse(), lastResult);
    if (equations.every(holds)) break;
    owns = alone(extra);
  }
  return texts;
}

/**
 * The text of each term, and then of the result.
 * @param {string} formula with {} for each term, as in "{} + 0.9 × {}"
 * @param {number[]} terms
 * @param {number} result
 */
export function worked(formula, terms, result, decimals = 3) {
  const noise = NOISE * Math.max(0, ...[...terms, result].filter(Number.isFinite).map(Math.abs));
  const gaps = formula.split("{}");
  const written = (/** @type {number} */ places) =>
    terms.map((each, at) => bracketed(shortForm(each) ?? term(each, places), gaps[at], gaps[at + 1]));
  const miss = (/** @type {string[]} */ texts, /** @type {string} */ answer) =>
    Math.abs(calculate(gaps.map((gap, at) => gap + (texts[at] ?? "")).join("")) - calculate(answer));

  const [plain, full, areShort] = [written(decimals), written(MOST_DECIMALS), terms.every(shortForm)];
  const short = shortForm(result) ?? (areShort && Math.abs(result) < noise ? "0" : undefined);
  if (short && (!Number.isFinite(result) || miss(plain, short) <= (areShort ? noise : 0)))
    return [...plain, short];
  if (!(miss(full, inFull(result)) <= Math.max(noise, 1e-9))) return [...plain, show(result, decimals)];
  while (result && Math.abs(result) * 10 ** decimals < 10 && decimals < MOST_DECIMALS) decimals++;
  for (let shown = decimals; shown < MOST_DECIMALS; shown++) {
    const answer = show(result, shown);
    for (let places = shown; places < MOST_DECIMALS; places++)
      if (miss(written(places), answer) * 10 ** shown < 0.499) return [...written(places), answer];
  }
  return [...full, inFull(result)];
}

/**
 * @param {number} number
 * @param {number} places
 */
function term(number, places) {
  const text = show(number, places);
  return text.includes("e") || places >= MOST_DECIMALS ? inFull(number) : text;
}

/**
 * @param {string} text
 * @param {string} before
 * @param {string} after
 */
function bracketed(text, before, after) {
  const isSigned = text.startsWith("−") && /[+−×/] *$/.test(before);
  const isDivided = text.includes("/") && (/(\/|√|ln) *$/.test(before) || /^ *\//.test(after));
  return isSigned || isDivided ? `(${text})` : text;
}

/** @param {string} text */
function calculate(text) {
  /** @type {string[]} */
  const tokens = text.match(/[\d.]+(?:e[-+]\d+)?|ln|\S/g) ?? [];

  function total() {
    let value = product();
    for (let token = tokens.shift(); token && token !== ")"; token = tokens.shift())
      value += token === "+" ? product() : -product();
    return value;
  }

  function product() {
    let value = factor();
    while (tokens.length && !"+−)".includes(tokens[0])) {
      const operator = "×/".includes(tokens[0]) ? tokens.shift() : "×";
      value = operator === "×" ? value * factor() : value / factor();
    }
    return value;
  }

  /** @returns {number} */
  function factor() {
    const token = tokens.shift();
    if (token === "(") return total();
    if (token === "−") return -factor();
    if (token === "√") return Math.sqrt(factor());
    return token === "ln" ? Math.log(factor()) : Number(token);
  }

  return total();
}
