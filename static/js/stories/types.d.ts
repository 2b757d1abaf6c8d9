// What a story tells the stage about each step.

/** How one node, and the edge above it, look at the current step. */
interface Look {
  state: "waiting" | "open" | "done" | "unread";
  value: string;
  /** Lines of text under the node. */
  notes?: string[];
  /** Whose notes they are. */
  tone?: string;
  ring?: "active" | "best" | "source" | "wrong" | "from-max" | "from-min";
  edge: "idle" | "walked" | "current" | "playout" | "best" | "severed" | "unread";
  /** From 0 to 1: how thick the edge is. */
  weight?: number;
}

type Phrase = { text: string; tone?: string };

/** A label placed beside a node, wherever there is room. */
interface Chip {
  node: number;
  phrases: Phrase[];
  style?: string;
  side?: "above" | "below" | "inside";
}

/** Something that travels along an edge. */
interface Journey {
  from: number;
  to: number;
  phrases: Phrase[];
}

/** What the current step means for the tree as a whole. */
interface Scene {
  /** The node to keep in view. */
  focus: number;
  /** The deepest node of the current path; the way to it is unfolded. */
  trail: number;
  /** One more node that the step refers to, to unfold the way to. */
  also?: number;
  /** Whether this is the last step. */
  showsResult: boolean;
  /** Changes whenever nodes appear or disappear. */
  growth: number;
  look(node: number): Look;
  exists(node: number): boolean;
  /** The child that the node would choose as things stand. */
  bestOf(node: number): number | undefined;
  /** A few words on siblings that their row has no room for. */
  sumUp(nodes: number[]): string;
  /** A few words on a node of the current path that the stage has no room for. */
  inBrief(node: number): Phrase[];
  chips: Chip[];
  journey?: Journey;
  tally: string;
  /** Said instead of the step's own phase and, given `parts`, its caption. */
  words?: { phase: string; parts?: (Node | string)[] };
  /** What goes beside the caption. */
  figure?: Element[];
  /** What stays in view from step to step: a chart, the table's entries, each depth's answer. */
  panels?(): Element[];
  /** Moves to play out on the large board, from this node. */
  playout?: { node: number; changes: Changes[] };
}

/** What the player needs to know about a trace. */
interface Pacing {
  /** The steps that "Next cut" or "Next iteration" goes to. */
  marks: number[];
  markName: string;
  /** In a search that comes in parts, whether it has any mark after this position. */
  hasMarksAfter?(position: number): boolean;
  /** The steps to draw on the scrubber, if more is known of than can be gone to. */
  ticks?: number[];
  /** From 0 to 1: how much the mark at this step matters. Without this, marks are not drawn. */
  heightOf?(step: number): number;
  /** What to call "Step over", if not that. */
  overName?: string;
  /** Phases that repeat in a fixed order, if there are any. */
  phases: string[];
  counter(): string;
  /** A position in the whole search. */
  stepOver(): number;
}

/** Turns one family of searches' events into scenes. */
interface Story extends Pacing {
  /** The longest lines that can appear under a leaf and under an inner node. */
  widestNotes: { leaf: string[]; inner: string[] };
  /** Whether the drawn tree grows during the search. */
  grows: boolean;
  /** Whether a tree too wide for the stage must be panned, and never folded. */
  staysOpen?: boolean;
  /** How its nodes are drawn, if not as triangles and boxes. */
  Glyphs?: typeof import("../tree/glyphs.js").Glyphs;
  scene(): Scene;
  visitOf(node: number): number | undefined;
  facts(node: number): [string, string][];
  /** What is known of one of the root's moves once it has been searched, and its merit to the mover. */
  known(node: number): { words: string; merit: number };
}
