/** The Bandits page. */

import { Endpoint, Refusal } from "../api.js";
import { BanditStage } from "../bandits/stage.js";
import { byId, onClick } from "../dom.js";
import { rounded } from "../format.js";
import { Workbench } from "../workbench.js";

const boxes = [...byId("compare").querySelectorAll("input")];
const ownPulls = new Endpoint("traces");

const workbench = new Workbench(BanditStage, {
  asked({ compare }) {
    for (const box of boxes) box.checked = Array.isArray(compare) && compare.includes(box.value);
  },
  answered(outcome) {
    if (!(outcome instanceof Refusal)) showOwnPulls();
  },
});

function myArms() {
  const count = workbench.stage.timeline?.trace.nodes.length ?? 0;
  return (workbench.extras.mine?.match(/\d+/g) ?? []).map(Number).filter((arm) => arm < count);
}

/** Plays the policy for as many pulls as the user has made, and compares the two. */
async function showOwnPulls() {
  const mine = myArms();
  byId("own-reset").hidden = mine.length === 0;
  if (mine.length === 0) {
    ownPulls.cancel();
    byId("own").textContent = "Pull the arms yourself, and try to have less regret than the policy.";
    return;
  }
  const request = workbench.relevant;
  const reply = await ownPulls.post({
    ...request,
    mine,
    pulls: mine.length,
    runs: 100,
    compare: [],
    events: false,
  });
  if (!reply) return;
  if (reply instanceof Refusal) {
    byId("own").textContent = reply.message;
    return;
  }
  const { rewards = [], regret = 0 } = /** @type {BanditResult} */ (reply.result).mine ?? {};
  const won = rewards.reduce((sum, reward) => sum + reward, 0);
  byId("own").textContent =
    `Arm ${mine[mine.length - 1] + 1} paid ${rounded(rewards[rewards.length - 1])}. You have won ${rounded(won)} from ${mine.length}, ` +
    `with a regret of ${rounded(regret)}; by now the policy averages ${rounded(reply.result.regret)}.`;
}

/** @param {number[]} arms */
function setMine(arms) {
  workbench.remember({ mine: arms.join("-") });
  showOwnPulls();
}

workbench.stage.addEventListener("pull", (event) =>
  setMine([...myArms(), /** @type {CustomEvent} */ (event).detail]),
);
onClick("own-reset", () => setMine([]));
byId("compare").addEventListener("change", () => {
  workbench.change({ compare: boxes.filter((box) => box.checked).map((box) => box.value) });
});
workbench.start();
