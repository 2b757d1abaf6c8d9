/** Small labels beside nodes (α and β, UCB scores), each put where it covers the least. */

import { svg } from "../dom.js";
import { widthOf } from "./text.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const SIZE = 15;
const LINE = 17;
const GAP = 5;

/**
 * @param {Phrase[]} phrases
 * @param {boolean} stacked one phrase to a line, or all on one line
 */
export function measure(phrases, stacked) {
  const widths = phrases.map(({ text }) => widthOf(text, SIZE));
  const width = stacked ? Math.max(...widths) : widths.reduce((sum, each) => sum + each + 8, -8);
  return { widths, width: width + 10, height: (stacked ? phrases.length : 1) * LINE + 5 };
}

/**
 * A chip centred on the origin.
 * @param {Phrase[]} phrases
 * @param {string} style
 * @param {boolean} stacked
 */
export function drawChip(phrases, style, stacked) {
  const { widths, width, height } = measure(phrases, stacked);
  const chip = svg("g", { class: `chip ${style}`, "font-size": SIZE });
  chip.append(svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 }));
  let left = 5 - width / 2;
  phrases.forEach(({ text, tone }, index) => {
    const place = stacked
      ? { y: (index - (phrases.length - 1) / 2) * LINE }
      : { x: left + widths[index] / 2 };
    chip.append(svg("text", { class: tone, ...place }, text));
    left += widths[index] + 8;
  });
  return chip;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}

/**
 * Centres to try for a chip of this size, the most natural first.
 * @param {Box} node
 * @param {number} width
 * @param {number} height
 * @param {Chip["side"]} side
 */
function spots({ left, top, right, bottom }, width, height, side) {
  const [middle, level] = [(left + right) / 2, Math.min((top + bottom) / 2, top + 24)];
  const [above, under] = [top - GAP - height / 2, bottom + GAP + height / 2];
  const beside = [
    [right + GAP + width / 2, level],
    [left - GAP - width / 2, level],
  ];
  const shifts = [width / 2 + 8, -width / 2 - 8, 0, width, -width];
  const over = shifts.map((shift) => [middle + shift, above]);
  const beneath = shifts.map((shift) => [middle + shift, under]);
  // Between two nodes in a row, a chip could belong to either; so these stay in line with theirs.
  const close = top - 1 - height / 2;
  if (side === "above") return [close, close - height].map((y) => [middle, y]);
  if (side === "inside") return [[middle, top + height / 2 + 2]];
  if (side === "below")
    return [[Math.max(middle, width / 2), bottom + height / 2], ...beneath, ...beside, ...over];
  return [...beside, ...over, ...beneath];
}

/**
 * @param {Chip} chip
 * @param {Box} node
 * @param {Box[]} taken what is already drawn; the chip adds its own box
 * @param {Box} stage
 * @param {number} scale
 * @param {boolean} isNeeded whether to draw it even if it covers something
 */
export function placeChip(chip, node, taken, stage, scale, isNeeded) {
  let best = { cost: Infinity, x: 0, y: 0, stacked: true, box: node };
  for (const stacked of chip.phrases.length > 1 ? [true, false] : [true]) {
    const size = measure(chip.phrases, stacked);
    const [width, height] = [size.width * scale, size.height * scale];
    for (const [x, y] of spots(node, width, height, chip.side)) {
      if (best.cost < 1) break;
      const box = { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
      const cost = taken.reduce(
        (sum, other) => sum + overlap(box, other),
        width * height - overlap(box, stage),
      );
      if (cost < best.cost - 20) best = { cost, x, y, stacked, box };
    }
  }
  if (best.cost > 100 && !isNeeded) return undefined;
  taken.push(best.box);
  const drawn = drawChip(chip.phrases, chip.style ?? "", best.stacked);
  drawn.setAttribute("transform", `translate(${best.x} ${best.y}) scale(${scale})`);
  return drawn;
}
