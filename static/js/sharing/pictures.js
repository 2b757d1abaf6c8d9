/** The drawing as a file that looks the same without the page's style sheets. */

import { fill, svg } from "../dom.js";

/** @import { TreeStage } from "../tree/stage.js" */

const PROPERTIES =
  `fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity paint-order
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);
const PNG_SCALE = 2;
const MIDDLE_TO_BASELINE = 0.35; // of the font's size

/** @param {TreeStage} stage */
export function drawingAsSvg({ element, drawing, tally, rival, player }) {
  const { clientWidth: width, clientHeight: height } = element;
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("title", {}, player.narration.caption.textContent ?? ""),
    svg("rect", { width, height, fill: getComputedStyle(document.body).backgroundColor }),
  );
  picture.append(copyOf(drawing, 0, rival && tally));
  if (rival) picture.append(copyOf(rival.drawing, width / 2, rival.tally));
  // XML has no way to write most control characters, which a pasted name may hold.
  const text = new XMLSerializer()
    .serializeToString(picture)
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * @param {HTMLElement} drawing
 * @param {number} x
 * @param {HTMLElement} [title] says which run of a comparison it is
 */
function copyOf({ clientWidth: width, clientHeight: height, firstElementChild }, x, title) {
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
  return fill(copy, { x, width, height });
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
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
