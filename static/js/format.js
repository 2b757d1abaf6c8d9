/** Numbers as people read them. `show` agrees with the function of that name in plystep/values.py. */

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
 */
export function proved({ value, low, high }) {
  if (low === high) return show(low);
  if (high !== "inf" && (low === "-inf" || toNumber(value) >= toNumber(high))) return `≤${show(high)}`;
  return low === "-inf" ? "" : `≥${show(low)}`;
}

/**
 * A returned or stored number, with the sign that says if it is only a bound.
 * @param {Value} value
 * @param {Bounds["kind"]} kind
 */
export function bounded(value, kind) {
  return { exact: "", lower: "≥", upper: "≤" }[kind] + show(value);
}

/**
 * What a box adds to a request. Only a plain number is read here: the server reads 1/√2 and the rest.
 * @param {string} text
 */
export function asTyped(text) {
  const [typed, number] = [text.trim(), Number(text)];
  return Number.isFinite(number) && String(number) === typed ? number : typed || undefined;
}
