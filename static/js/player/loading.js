/**
 * Gets what a player is to show: the trace, one to compare it with, and the scripts that draw them.
 * Scripts that only some kinds of trace need are fetched with the first such trace.
 */

import { Endpoint, Failure, Refusal } from "../api.js";
import { prepareCaptions } from "../captions.js";
import { DepthFirstStory } from "../stories/depth-first.js";
import { TreeStage } from "../tree/stage.js";

/**
 * @typedef {object} Loaded
 * @property {Content} content what was asked for
 * @property {Trace} trace
 * @property {StoryClass} Story how a search's steps look, on a stage that draws a tree
 * @property {{trace: Trace, Story: StoryClass, title: string, Rival: typeof import("../tree/rival.js").Rival}} [rival]
 * @property {import("../boards/board.js").Boards} [boards] how to draw a game's positions
 * @property {typeof import("../views/unknowns.js").UnknownLines} [UnknownLines]
 * @property {StageClass} Stage
 * @property {Where} where to open it
 * @property {import("./pager.js").Pager} [pager] if either trace is one part of its search
 */

export const NO_SCRIPT =
  "Part of the player could not be loaded. Check the connection, then reload the page.";

/** @type {Api} */
const noApi = () => Promise.reject(new Error("This player cannot run a search. Give it a trace."));

export class Loader {
  #traces;
  #rivals;
  #styled;
  #api;
  /** @type {import("./pager.js").Pager | undefined} while it is getting the first parts */
  #pager;
  #latest = 0;

  /**
   * @param {Api | undefined} api
   * @param {Promise<unknown>} styled nothing can be drawn before this
   */
  constructor(api, styled) {
    this.#traces = new Endpoint(api ?? noApi, "traces");
    this.#rivals = new Endpoint(api ?? noApi, "traces");
    this.#styled = styled;
    this.#api = api;
  }

  cancel() {
    this.#latest++;
    this.#traces.cancel();
    this.#rivals.cancel();
    this.#pager?.stop();
  }

  /**
   * @param {Content} content
   * @returns {Promise<Loaded | Refusal | undefined>} undefined if replaced or cancelled
   */
  async load(content) {
    this.cancel();
    const mine = this.#latest;
    const [loaded] = await Promise.all([this.#fetch(content), this.#styled]);
    return mine === this.#latest ? loaded : undefined;
  }

  /**
   * @param {Content} content
   * @returns {Promise<Loaded | Refusal | undefined>}
   */
  async #fetch(content) {
    const { rival, seat, step = 0 } = content;
    const isSearch = content.request && ("tree" in content.request || "game" in content.request);
    const around = isSearch && !content.isWhole ? (Array.isArray(step) ? 0 : Math.max(0, step)) : undefined;
    const request = { ...content.request, events: true, around };
    const second = { ...request, ...rival?.changes, open: undefined, baselines: false };
    const [trace, other] = await Promise.all([
      content.trace ?? this.#traces.post(request),
      rival && (rival.trace ?? this.#rivals.post(second)),
    ]);
    if (!trace || trace instanceof Refusal) return trace;
    if (rival && other instanceof Refusal) return blaming(rival.title, other);
    try {
      const [Stage, Story, boards, unknowns] = await Promise.all([
        stageFor(trace),
        storyFor(trace),
        boardsFor(trace, seat),
        trace.result.cases && import("../views/unknowns.js"),
        prepareCaptions(trace),
        other && prepareCaptions(other),
      ]);
      const compared = rival && {
        title: rival.title,
        trace: other,
        Story: await storyFor(other),
        Rival: (await import("../tree/rival.js")).Rival,
      };
      const { UnknownLines } = unknowns ?? {};
      const loaded = { content, trace, Stage, Story, boards, rival: compared, UnknownLines, where: step };
      if (!this.#api || !content.request || !(trace.part || other?.part)) return loaded;
      const { Pager } = await import("./pager.js");
      const pager = new Pager(this.#api, [
        { request, trace },
        { request: second, trace: other },
      ]);
      return await this.#paged(loaded, pager);
    } catch (error) {
      console.warn(error);
      return new Refusal({ msg: NO_SCRIPT, loc: [] });
    }
  }

  /**
   * @param {Loaded} loaded
   * @param {import("./pager.js").Pager} pager
   * @returns {Promise<Loaded | Refusal | undefined>}
   */
  async #paged(loaded, pager) {
    this.#pager = pager;
    const where = await pager.prepare(loaded.where, loaded.content.countsFolded ?? false);
    if (this.#pager === pager) this.#pager = undefined;
    if (where === undefined || where instanceof Refusal) return where;
    const [trace = loaded.trace, other] = pager.traces;
    const rival = loaded.rival && { ...loaded.rival, trace: other ?? loaded.rival.trace };
    return { ...loaded, trace, rival, where, pager };
  }
}

/**
 * The second run's refusal names a field that the first run has too, and that is not at fault there.
 * @param {string} title
 * @param {Refusal} refusal
 */
function blaming(title, refusal) {
  if (refusal instanceof Failure) return refusal;
  const msg = `The run to compare with, “${title}”, could not be made. ${refusal.message}`;
  return new Refusal({ msg, loc: ["body", "against"] });
}

/**
 * @param {Trace} trace
 * @returns {Promise<StageClass>}
 */
async function stageFor({ result }) {
  if ("curves" in result) return (await import("../bandits/stage.js")).BanditStage;
  if ("progress" in result) return (await import("../learning/stage.js")).LearningStage;
  return TreeStage;
}

/**
 * @param {Trace} trace
 * @returns {Promise<StoryClass>}
 */
async function storyFor({ board, result, events }) {
  if (result.iterations) return (await import("../stories/mcts.js")).MctsStory;
  if (result.utilities) return (await import("../stories/tuples.js")).TupleStory;
  const isAided = board || result.deepening || events.some(({ type }) => type === "store");
  return isAided ? (await import("../stories/aided.js")).AidedStory : DepthFirstStory;
}

/**
 * @param {Trace} trace
 * @param {Turn | undefined} seat
 */
async function boardsFor({ board }, seat) {
  return board && (await import("../boards/board.js")).loadBoards(board, seat);
}
