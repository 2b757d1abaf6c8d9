/** Numbers as people read them. These agree with the functions of the same names in plystep/values.py. */

/** Sums of floats drift by about this share of their size. */
export const NOISE = 1e-13;
export const MOST_DECIMALS = 15;
const LONGEST_LABEL = 10;

/** @param {Value} value */
export function toNumber(value) {
  return value === "inf" ? Infinity : value === "-inf" ? -Infinity : value;
}

/**
 * @param {number} size
 * @param {number} decimals
 */
function roundHalfUp(size, decimals) {
  return Math.floor(size * 10 ** decimals + 0.5) / 10 ** decimals;
}

/**
 * @param {Value} value
 * @param {number} [decimals] exactly this many; otherwise whole if short, and rounded if not
 */
export function show(value, decimals) {
  const number = toNumber(value);
  const size = Math.abs(number);
  let text;
  if (size === Infinity) text = "∞";
  else if (size >= 1e15 || (size > 0 && size < 1e-6 && decimals === undefined)) text = size.toExponential(2);
  else if (decimals !== undefined) text = roundHalfUp(size, decimals).toFixed(decimals);
  else if (Number.isInteger(size)) text = String(size);
  else text = String(roundHalfUp(size, size < 0.01 || roundHalfUp(size, 6) === size ? 6 : 3));
  return number < 0 ? `−${text}` : text;
}

/**
 * With nothing rounded away: 0.12345678, or 1/3 where a fraction is what the float stands for.
 * @param {Value} value
 */
export function inFull(value) {
  const number = toNumber(value);
  const size = Math.abs(number);
  if (size === Infinity) return show(number);
  const isDecimal = Number(size.toPrecision(12)) === size;
  return (number < 0 ? "−" : "") + ((!isDecimal && fraction(size, 100_000, 0)) || size);
}

/**
 * The number in at most six digits, or as a simple fraction, if it is one but for a float's noise.
 * @param {number} number
 */
export function shortForm(number) {
  const [size, sixDigits] = [Math.abs(number), Number(number.toPrecision(6))];
  if (size === Infinity || (size < 1e15 && size % 1 === 0)) return inFull(number);
  if (Math.abs(sixDigits - number) <= NOISE * size) return inFull(sixDigits);
  const text = fraction(size, 100, NOISE);
  return text && (number < 0 ? "−" : "") + text;
}

/**
 * Exact if that fits a label, and otherwise rounded.
 * @param {Value} value
 * @param {number} [decimals]
 */
export function brief(value, decimals) {
  const digits = inFull(Math.abs(toNumber(value)));
  const fits = digits.length <= LONGEST_LABEL && !digits.includes("/");
  return fits ? inFull(value) : (shortForm(toNumber(value)) ?? show(value, decimals));
}

/**
 * How a drawing writes these values: briefly, but no two alike. See plystep/trace/labels.py.
 * @param {Value[]} values
 * @returns {(value: Value) => string}
 */
export function labelling(values) {
  const distinct = [...new Set([0, ...values])];
  const decimals = decimalsApart(distinct, 3);
  const label = (/** @type {Value} */ value) => brief(value, decimals);
  return new Set(distinct.map(label)).size === distinct.length ? label : inFull;
}

/**
 * The fewest decimals at which no two of these print alike, unless only a float's noise parts them.
 * @param {Value[]} values
 */
export function decimalsApart(values, decimals = 2) {
  const ranked = [...new Set(values.map(toNumber))].filter(Number.isFinite).sort((a, b) => a - b);
  const blurs = (/** @type {number} */ high, /** @type {number} */ index) => {
    const low = ranked[index - 1];
    return high - low > NOISE * Math.max(-low, high) && show(low, decimals) === show(high, decimals);
  };
  while (decimals < MOST_DECIMALS && ranked.some(blurs)) decimals++;
  return decimals;
}

/**
 * Tries the convergents of the continued fraction, which are the best fractions for their size.
 * @param {number} size
 * @param {number} largestDenominator
 * @param {number} tolerance
 */
function fraction(size, largestDenominator, tolerance) {
  if (size < 1 / largestDenominator || size >= 1e6) return undefined;
  for (let rest = size % 1, before = 0, denominator = 1; rest; rest = (1 / rest) % 1) {
    [before, denominator] = [denominator, Math.floor(1 / rest) * denominator + before];
    if (denominator > largestDenominator) break;
    const numerator = Math.round(size * denominator);
    if (Math.abs(numerator / denominator - size) <= tolerance * size) return `${numerator}/${denominator}`;
  }
  return undefined;
}

/**
 * At most two decimals.
 * @param {Value} value
 */
export function rounded(value) {
  return show(value, 2).replace(/\.00$|(?<=\.\d)0$/, "");
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en-US");
}

/**
 * What is proved of a node: "5", "≥6", "≤2", or nothing. Never a bound passed off as a value.
 * @param {Pick<Bounds, "value" | "low" | "high">} bounds
 * @param {(value: Value) => string} label
 */
export function proved({ value, low, high }, label) {
  if (low === high) return label(low);
  if (high !== "inf" && (low === "-inf" || toNumber(value) >= toNumber(high))) return `≤${label(high)}`;
  return low === "-inf" ? "" : `≥${label(low)}`;
}

/**
 * A returned or stored number, with the sign that says if it is only a bound.
 * @param {string} number
 * @param {Bounds["kind"]} kind
 */
export function bounded(number, kind) {
  return { exact: "", lower: "≥", upper: "≤" }[kind] + number;
}

/**
 * What a box adds to a request. Only a plain number is read here: the server reads 1/√2 and the rest.
 * @param {string} text
 */
export function asTyped(text) {
  const [typed, number] = [text.trim(), Number(text)];
  return Number.isFinite(number) && String(number) === typed ? number : typed || undefined;
}
