/** The Bandits page. */

import { Endpoint, Refusal } from "../api.js";
import { BanditStage } from "../bandits/stage.js";
import { rounded } from "../format.js";
import { api, byId, onClick } from "../page.js";
import { Workbench } from "../workbench.js";

const NO_PULLS_YET = "-";
const WITH_DIGIT = /^.*[\d¼-¾⅓-⅛].*$/gm;
const boxes = [...byId("compare").querySelectorAll("input")];
const ownPulls = new Endpoint(api, "traces");

const workbench = new Workbench(
  { api, Stage: BanditStage },
  {
    asked({ compare }) {
      for (const box of boxes) box.checked = Array.isArray(compare) && compare.includes(box.value);
    },
    answered(outcome) {
      if (outcome instanceof Refusal) return;
      // Hide the true means now, without waiting for the reply about the user's pulls.
      if (workbench.extras.mine) workbench.stage.showOwn([]);
      showOwnPulls();
    },
  },
);

function myArms() {
  const count = workbench.stage.timeline?.trace.nodes.length ?? 0;
  return (workbench.extras.mine?.match(/\d+/g) ?? []).map(Number).filter((arm) => arm < count);
}

/** Plays the policy for as many pulls as the user has made, and compares the two. */
async function showOwnPulls() {
  const mine = myArms();
  const isPlaying = Boolean(workbench.extras.mine);
  byId("own-reset").hidden = !isPlaying;
  byId("own-shuffle").hidden = isPlaying;
  byId("arms").classList.toggle("secret", isPlaying);
  if (mine.length === 0) {
    ownPulls.cancel();
    workbench.stage.showOwn(isPlaying ? [] : undefined);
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
  workbench.stage.showOwn(rewards.map((reward, index) => ({ arm: mine[index], reward })));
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

/** @param {unknown[]} items */
function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

workbench.stage.mainSide.append(byId("own-pulls"));
workbench.stage.addEventListener("pull", (event) => {
  setMine([...myArms(), /** @type {CustomEvent} */ (event).detail]);
  workbench.stage.jump(0);
});
onClick("own-reset", () => setMine([]));
onClick("own-shuffle", () => {
  const { arms } = workbench.request;
  workbench.extras.mine = NO_PULLS_YET;
  const isText = !Array.isArray(arms);
  // A table's header has no digit, and stays where it is.
  const lines = shuffled(String(arms).match(WITH_DIGIT) ?? []);
  const mixed = isText ? String(arms).replace(WITH_DIGIT, () => String(lines.pop())) : shuffled(arms);
  workbench.change({ arms: mixed }, "chosen", 0);
});
byId("compare").addEventListener("change", () => {
  workbench.change({ compare: boxes.filter((box) => box.checked).map((box) => box.value) });
});
workbench.start();
