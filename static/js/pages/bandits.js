/** The Bandits page. */

import { apart } from "../apart.js";
import { Endpoint, Refusal } from "../api.js";
import { BanditStage } from "../bandits/stage.js";
import { grouped, inFull, shortForm, show } from "../format.js";
import { api, byId, onClick } from "../page.js";
import { untilAnswered } from "../views/failure.js";
import { Workbench } from "../workbench.js";

// The extra `mine` holds the user's game, such as "0-2-2", with one more dash while it goes on.
const GOES_ON = "-";
const POLICY_RUNS = 100;
const boxes = [...byId("compare").querySelectorAll("input")];
const ownPulls = new Endpoint(api, "traces");
let asking = new AbortController();

const workbench = new Workbench(
  { api, Stage: BanditStage },
  {
    work: ["mine"],
    asked({ compare }) {
      for (const box of boxes) box.checked = Array.isArray(compare) && compare.includes(box.value);
      showGame();
    },
    answered: showGame,
  },
);

function myGame() {
  const { mine = "" } = workbench.extras;
  return { pulls: (mine.match(/\d+/g) ?? []).map(Number), isHidden: mine.endsWith(GOES_ON) };
}

/** Each call asks about all the pulls so far, so the latest reply is the only one needed. */
async function showGame() {
  asking.abort();
  asking = new AbortController();
  const { stage, request } = workbench;
  const { pulls, isHidden } = myGame();
  byId("own-stop").hidden = !isHidden;
  byId("own-shuffle").hidden = isHidden;
  byId("own-clear").hidden = isHidden || (pulls.length === 0 && request.shuffle === undefined);
  byId("arms").classList.toggle("secret", isHidden);
  stage.hideArms(isHidden);
  const mine = pulls.filter((arm) => arm < (stage.timeline?.trace.nodes.length ?? 0));
  if (mine.length === 0 || !workbench.isCurrent) {
    stage.showOwn(undefined);
    byId("own").textContent = "Pull the arms yourself, and try to have less regret than the policy.";
    return;
  }
  const played = { mine, pulls: mine.length, runs: isHidden ? 1 : POLICY_RUNS, compare: [], events: false };
  const reply = await untilAnswered(() => ownPulls.post({ ...workbench.relevant, ...played }), asking.signal);
  if (reply instanceof Refusal) byId("own").textContent = reply.message;
  else if (reply) showOutcome(mine, reply.result, isHidden);
}

/**
 * @param {number[]} mine
 * @param {BanditResult} result of the policy, after as many pulls
 * @param {boolean} isHidden if so there is no word of regret, whose every change is an arm's gap
 */
function showOutcome(mine, result, isHidden) {
  const { rewards = [], regret = 0, working = "" } = result.mine ?? {};
  workbench.stage.showOwn(rewards.map((reward, index) => ({ arm: mine[index], reward })));
  const total = rewards.reduce((sum, reward) => sum + reward, 0);
  const won = `You have won ${shortForm(total) || show(total)} from ${grouped(mine.length)}`;
  const print = apart([regret, result.regret], 2);
  byId("own").textContent = isHidden
    ? `Arm ${mine[mine.length - 1] + 1} paid ${inFull(rewards[rewards.length - 1])}. ${won}.`
    : `${won}, with a regret of ${print(regret)}; the policy averages ${print(result.regret)}. ` +
      `Your pulls × gaps: ${working}.`;
}

/** @param {string} mine */
function setGame(mine) {
  workbench.remember({ mine });
  showGame();
}

/**
 * @param {string} mine
 * @param {number} [shuffle] the seed of the arms' order
 */
function newGame(mine, shuffle) {
  workbench.extras.mine = mine;
  workbench.change({ shuffle }, "chosen", 0);
}

workbench.stage.mainSide.append(byId("own-pulls"));
workbench.stage.addEventListener("pull", (event) => {
  const { pulls, isHidden } = myGame();
  setGame([...(isHidden ? pulls : []), /** @type {CustomEvent} */ (event).detail].join("-") + GOES_ON);
  workbench.stage.jump(0);
});
onClick("own-stop", () => setGame(myGame().pulls.join("-")));
onClick("own-clear", () => newGame(""));
onClick("own-shuffle", () => newGame(GOES_ON, Math.floor(Math.random() * 1e9)));
byId("compare").addEventListener("change", () => {
  workbench.change({ compare: boxes.filter((box) => box.checked).map((box) => box.value) });
});
workbench.start();
