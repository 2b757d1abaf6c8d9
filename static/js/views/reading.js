/** Says how pasted text was read, and offers the other readings. */

import { Refusal } from "../api.js";
import { button, html } from "../dom.js";
import { grouped } from "../format.js";
import { byId } from "../page.js";

/**
 * @param {Trace | Refusal} outcome
 * @param {import("../workbench.js").Workbench} workbench
 */
export function showReading(outcome, workbench) {
  const isRefused = outcome instanceof Refusal;
  byId("reading").textContent = isRefused ? "" : describe(outcome, workbench.request);
  const buttons = ((isRefused ? outcome.fault : outcome).alternatives ?? []).map(
    ({ description, text, fields }) =>
      button(description, async () => {
        await workbench.change({ tree: text, ...fields });
        workbench.stage.drawing.focus({ preventScroll: true });
      }),
  );
  byId("alternatives").hidden = buttons.length === 0;
  byId("alternatives").replaceChildren(
    html("b", {}, isRefused ? "Did you mean:" : "Or did you mean:"),
    ...buttons,
  );
}

/**
 * @param {Trace} trace
 * @param {ApiRequest} request
 */
function describe({ notation = "", nodes, result }, { root }) {
  const leaves = nodes.filter((node) => node.terminal).length;
  const first = nodes[0].type === "chance" ? "chance" : nodes[0].type.toUpperCase();
  const name = notation.charAt(0).toUpperCase() + notation.slice(1);
  if (result.root_for) return `${name} · ${first} first`;
  if (result.utilities) return `${name} · ${grouped(leaves)} ${leaves === 1 ? "leaf" : "leaves"}`;
  const why = root !== undefined && root !== nodes[0].type ? ", as the tree itself says" : "";
  return `${name} · ${grouped(leaves)} ${leaves === 1 ? "leaf" : "leaves"} · ${first} first${why}`;
}
