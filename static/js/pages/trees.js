/** The Trees page. */

import { Refusal } from "../api.js";
import { byId, html } from "../dom.js";
import { Editor } from "../editing/editor.js";
import { listenForFiles } from "../editing/files.js";
import { History } from "../editing/history.js";
import { listenForRandom } from "../editing/random.js";
import { grouped } from "../format.js";
import { Workbench } from "../workbench.js";

const workbench = new Workbench({
  asked: () => history.record(),
  answered(outcome) {
    const isRefused = outcome instanceof Refusal;
    byId("reading").textContent = isRefused ? "" : describeReading(outcome);
    offer((isRefused ? outcome.fault : outcome).alternatives ?? [], isRefused);
  },
});

/** @param {Trace} trace */
function describeReading({ notation = "", nodes }) {
  const leaves = nodes.filter((node) => node.terminal).length;
  const first = nodes[0].type === "chance" ? "chance" : nodes[0].type.toUpperCase();
  const name = notation.charAt(0).toUpperCase() + notation.slice(1);
  const isOverruled = workbench.request.root !== undefined && workbench.request.root !== nodes[0].type;
  return `${name} · ${grouped(leaves)} ${leaves === 1 ? "leaf" : "leaves"} · ${first} first${isOverruled ? ", as the tree itself says" : ""}`;
}

/**
 * @param {Alternative[]} alternatives
 * @param {boolean} isRefused
 */
function offer(alternatives, isRefused) {
  const buttons = alternatives.map(({ description, text }) => {
    const button = html("button", { type: "button" }, description);
    button.addEventListener("click", async () => {
      await workbench.change({ tree: text });
      byId("drawing").focus({ preventScroll: true });
    });
    return button;
  });
  byId("alternatives").hidden = buttons.length === 0;
  byId("alternatives").replaceChildren(
    html("b", {}, isRefused ? "Did you mean:" : "Or did you mean:"),
    ...buttons,
  );
}

const history = new History(workbench);
new Editor(workbench);
listenForFiles(workbench);
listenForRandom(workbench);
workbench.start();
