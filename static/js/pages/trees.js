/** The Trees page. */

import { Refusal } from "../api.js";
import { byId } from "../dom.js";
import { grouped } from "../format.js";
import { Workbench } from "../workbench.js";

/** @param {Trace} trace */
function describeReading({ notation = "", nodes }) {
  const leaves = nodes.filter((node) => node.terminal).length;
  const first = nodes[0].type === "chance" ? "chance" : nodes[0].type.toUpperCase();
  return `Read as: ${notation} · ${grouped(leaves)} ${leaves === 1 ? "leaf" : "leaves"} · ${first} first`;
}

const workbench = new Workbench({
  answered(outcome) {
    byId("reading").textContent = outcome instanceof Refusal ? "" : describeReading(outcome);
  },
});
workbench.start();
