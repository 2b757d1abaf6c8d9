/** Prints an equation so that it holds on a calculator, as plystep/trace/equations.py does. */

import { inFull, MOST_DECIMALS, NOISE, shortForm, show } from "./format.js";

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
