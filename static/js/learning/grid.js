/** Draws the states of a world in their places, with their values and best actions. */

import { svg } from "../dom.js";
import { show } from "../format.js";
import { label } from "../tree/text.js";

/** @typedef {{value: number, best?: string, q?: number[]}} StateView */

const [CELL, RULER] = [100, 34];
/** @type {Record<string, [x: number, y: number, arrow: string]>} */
const SIDES = { north: [50, 12, "↑"], south: [50, 89, "↓"], east: [80, 68, "→"], west: [20, 68, "←"] };

/**
 * @param {LearningTrace} trace
 * @param {(state: number) => StateView} viewOf
 * @param {number | undefined} current the state being updated
 */
export function drawWorld({ layout, nodes }, viewOf, current) {
  const { columns = 1, cells = [], actions = [], exits = [], across = [], down = [] } = layout ?? {};
  const rows = Math.ceil(cells.length / columns);
  const isDense = Math.max(columns, rows) > 6;
  const corner = (/** @type {number} */ cell) => [(cell % columns) * CELL, Math.floor(cell / columns) * CELL];
  const views = nodes.map(({ id }) => viewOf(id));
  const largest = Math.max(1e-9, ...views.map(({ value }) => Math.abs(value)));
  const margin = across.length ? RULER * (isDense ? 1.8 : 1) : 4;
  const viewBox = `${-margin} -4 ${Math.max(3, columns) * CELL + margin + 4} ${rows * CELL + margin + 4}`;
  const description = nodes.slice(0, 30).map(({ name }, state) => `${name}: ${show(views[state].value)}`);
  const picture = svg("svg", { viewBox, role: "img", "aria-label": `Values. ${description.join("; ")}` });

  cells.forEach((state, cell) => {
    const group = svg("g", {
      class: state === null ? "cell wall" : "cell",
      transform: `translate(${corner(cell)})`,
      "data-cell": cell,
    });
    group.append(svg("rect", { class: "ground", width: CELL, height: CELL }));
    picture.append(group);
    if (state === null) return;
    const { value, best, q } = views[state];
    const opacity = (0.4 * Math.abs(value)) / largest;
    group.append(svg("rect", { class: value < 0 ? "bad" : "good", width: CELL, height: CELL, opacity }));
    if (nodes[state].terminal)
      group.append(svg("rect", { class: "exit", x: 7, y: 7, width: 86, height: 86 }));
    const exit = exits[state];
    const arrow = exit !== null ? `pays ${show(exit)}` : (SIDES[best ?? ""]?.[2] ?? best ?? "");
    const number = show(value, Math.abs(value) >= 10 ? 1 : isDense ? 2 : 3).replace(/^−(?=[0.]+$)/, "");
    const showsQ =
      q !== undefined &&
      !isDense &&
      !nodes[state].terminal &&
      actions[state].every((action) => action in SIDES);
    group.append(
      label(number, isDense ? 33 : 21, 92, { class: "worth", x: 50, y: showsQ ? 38 : isDense ? 34 : 46 }),
    );
    group.append(
      label(arrow, isDense ? 32 : showsQ || exit !== null ? 17 : 22, 90, { x: 50, y: showsQ ? 64 : 75 }),
    );
    if (!across.length)
      group.append(label(nodes[state].name ?? "", 16, 90, { class: "aside", x: 50, y: 17 }));
    for (const [index, action] of showsQ ? actions[state].entries() : []) {
      const [x, y] = SIDES[action];
      group.append(label(show(q?.[index] ?? 0, 2), 13, 36, { class: "aside", x, y }));
    }
  });
  const size = isDense ? 34 : 16;
  across.forEach((text, x) => {
    picture.append(
      svg(
        "text",
        { class: "axis", "font-size": size, x: (x + 0.5) * CELL, y: rows * CELL + margin / 2 },
        text,
      ),
    );
  });
  down.forEach((text, y) => {
    picture.append(
      svg("text", { class: "axis", "font-size": size, x: -margin / 2, y: (y + 0.5) * CELL }, text),
    );
  });
  const cornerOf = (/** @type {number} */ state) => corner(cells.indexOf(state));
  if (current !== undefined) {
    const [x, y] = cornerOf(current);
    picture.append(svg("rect", { class: "current", x, y, width: CELL, height: CELL }));
  }
  return { picture, cornerOf };
}
