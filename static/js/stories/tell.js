import { Timeline } from "../timeline.js";
import { TreeModel } from "../tree/model.js";
import { DepthFirstStory } from "./depth-first.js";
import { MctsStory } from "./mcts.js";

/**
 * Everything needed to play a trace.
 * @param {Trace} trace
 * @returns {{timeline: Timeline, model: TreeModel, story: Story}}
 */
export function tell(trace) {
  const [timeline, model] = [new Timeline(trace), new TreeModel(trace)];
  return {
    timeline,
    model,
    story: new (trace.algorithm === "mcts" ? MctsStory : DepthFirstStory)(timeline, model),
  };
}
