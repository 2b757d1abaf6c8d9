/** The drawing as a file that looks the same without the page's style sheets. */

import { fill, svg } from "../dom.js";
import { withPortrait } from "../tree/portrait.js";

/** @import { TreeStage } from "../tree/stage.js" */

const PROPERTIES =
  `fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity paint-order
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);
const PNG_SCALE = 2;
const MIDDLE_TO_BASELINE = 0.35; // of the font's size
/** The largest canvas that every browser draws on. */
const CANVAS = { side: 32_000, area: 16_000_000 };
const WIDEST_SIDE_BY_SIDE = 1200;

/** @param {TreeStage} stage */
export function drawingAsSvg({ view, tally, rival, player }) {
  const copies = [view, rival?.view].flatMap((each, index) =>
    each ? withPortrait(each, (drawing) => copyOf(drawing, rival && [tally, rival.tally][index])) : [],
  );
  const { width, height } = arrange(copies);
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("title", {}, player.narration.caption.textContent ?? ""),
    svg("rect", { width, height, fill: getComputedStyle(document.body).backgroundColor }),
    ...copies,
  );
  // XML has no way to write most control characters, which a pasted name may hold.
  const text = new XMLSerializer()
    .serializeToString(picture)
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * Put two trees side by side or, if they are wide, one above the other.
 * @param {SVGSVGElement[]} trees
 * @returns the size of the whole
 */
function arrange(trees) {
  const sizes = trees.map((tree) => ({ width: tree.width.baseVal.value, height: tree.height.baseVal.value }));
  const isStacked = sizes.some(({ width }) => width > WIDEST_SIDE_BY_SIDE);
  let [width, height] = [0, 0];
  sizes.forEach((size, index) => {
    const [x, y] = isStacked ? [0, height] : [width, 0];
    fill(trees[index], { x, y });
    [width, height] = [Math.max(width, x + size.width), Math.max(height, y + size.height)];
  });
  return { width, height };
}

/**
 * @param {HTMLElement} drawing
 * @param {HTMLElement} [title] says which run of a comparison it is
 */
function copyOf({ clientWidth: width, clientHeight: height, firstElementChild }, title) {
  const live = /** @type {SVGSVGElement} */ (firstElementChild);
  const copy = /** @type {SVGSVGElement} */ (live.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  live.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    const wanted = PROPERTIES.filter(
      (name) => element.tagName === "text" || !/font|anchor|baseline/.test(name),
    );
    copies[index].removeAttribute("style");
    fill(copies[index], Object.fromEntries(wanted.map((name) => [name, style.getPropertyValue(name)])));
  });
  for (const helper of copy.querySelectorAll(".traveller, .reach, .selection")) helper.remove();
  copy.querySelectorAll("text").forEach(simplifyText);
  copy.removeAttribute("aria-hidden");
  if (title) {
    const { color, fontFamily, fontSize } = getComputedStyle(title);
    const look = { fill: color, "font-family": fontFamily, "font-size": fontSize, "text-anchor": "middle" };
    copy.append(svg("text", { x: width / 2, y: 20, ...look }, title.textContent ?? ""));
  }
  return fill(copy, { width, height });
}

/**
 * Says the same without `dominant-baseline` or `paint-order`, which LibreOffice and others ignore.
 * @param {SVGTextElement} text
 */
function simplifyText(text) {
  const number = (/** @type {string} */ name) => Number.parseFloat(text.getAttribute(name) ?? "0");
  const isOutlined = text.getAttribute("paint-order")?.startsWith("stroke");
  fill(text, { y: number("y") + MIDDLE_TO_BASELINE * number("font-size") });
  for (const name of ["dominant-baseline", "paint-order"]) text.removeAttribute(name);
  if (!isOutlined) return;
  text.before(fill(/** @type {Element} */ (text.cloneNode(true)), { "aria-hidden": "true" }));
  fill(text, { stroke: "none" });
}

/** @param {TreeStage} stage */
export async function drawingAsPng(stage) {
  const image = new Image();
  image.src = URL.createObjectURL(drawingAsSvg(stage));
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    PNG_SCALE,
    CANVAS.side / Math.max(width, height),
    Math.sqrt(CANVAS.area / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
