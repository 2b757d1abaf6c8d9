// The shapes of the API's replies (see /docs), and of what a page is told.

/** JSON has no infinity. */
type Value = number | "inf" | "-inf";
type Turn = "max" | "min" | "chance";
/** A turn, or under maxⁿ a player: "p1", "p2" and so on. */
type Side = Turn | `p${number}`;
type Changes = [cell: number, piece: string][];
type ApiRequest = Record<string, unknown>;
/** What an address holds besides the request and the step. */
type Extras = Record<string, string | undefined>;
/** A step, or the path of a node to start at. */
type Where = number | number[];

/** What the pages know of the algorithms. plystep/service/presets.py makes it. */
interface Catalogue {
  algorithms: {
    name: string;
    family: "depth-first" | "sampling" | "bandit" | "learning";
    options: string[];
  }[];
  default: string;
  titles: Record<string, string>;
  rivals: { key: string; title: string; changes: ApiRequest }[];
}

interface TraceNode {
  id: number;
  parent: number | null;
  type: Turn;
  name: string | null;
  move: string | null;
  value: Value | null;
  terminal?: boolean;
  probability?: number;
  key?: string;
  changes?: Changes;
  folded?: boolean;
  same_as?: number;
  unknown?: string;
  player?: number;
  utilities?: Value[];
  total?: number;
  visits?: number;
}

interface Bounds {
  value: Value;
  low: Value;
  high: Value;
  kind: "exact" | "lower" | "upper";
  utilities?: Value[];
}

interface Case {
  low: Value;
  high: Value;
  low_included: boolean;
  high_included: boolean;
}

interface TableEntry {
  value: Value;
  kind: Bounds["kind"];
  depth?: number;
}

interface Feature {
  name: string;
  description: string;
  weight: number;
}

type Count = { leaves: number; exact: boolean } | null;

interface Result {
  value: Value;
  move: string | null;
  path: number[];
  principal_variation: string[];
  forced?: string;
  nodes_visited: number;
  leaves_evaluated: number;
  leaves_total?: number;
  depth?: number;
  baselines?: { minimax: Count; best: Count; other_tie_rule: number | null };
  deepening?: {
    answers: { depth: number; value: Value; move: string | null; nodes: number; leaves?: number }[];
    nodes: number;
    unfinished: number | null;
  };
  shown?: number;
  iterations?: number;
  scale?: { raw?: boolean };
  utilities?: Value[];
  low?: Value;
  cases?: Record<string, Case[]>;
  conditions?: Record<string, string[]>;
  counts_for?: "max";
  root_for?: "max" | "min";
  needs_playout?: number;
  root_moves?: { move: string; visits: number; total: number; visits_by_search: number[] }[];
}

interface BanditResult extends Result {
  counts: number[];
  checkpoints: number[];
  curves: { policy: string; mean: number[]; low: number[]; high: number[] }[];
  bound?: number[];
  regret: number;
  remark?: string;
  mine?: { rewards: number[]; regret: number; working: string };
}

interface EventFields {
  visit: { alpha?: Value; beta?: Value; order?: number[] };
  probe: { entries: number };
  hit: TableEntry & { source?: number; leaves?: number };
  store: TableEntry & { entries: number; replaces?: number };
  evaluate: { value: Value; features?: number[]; utilities?: Value[] };
  update: Bounds & { child: number; returned: Value; offered?: Value[]; alpha?: Value; beta?: Value };
  prune: { skipped: number[]; value: Value; bound: Value; ancestor?: number; leaf?: number; leaves?: number };
  /** The bounds come from minimax and alpha-beta; reward, visits and total from MCTS. */
  backup: Bounds & {
    nodes_below?: number;
    leaves?: number;
    cuts?: number;
    hits?: number;
    reward: number;
    visits: number;
    total: number;
    best?: number;
  };
  ucb: { children: number[]; means: (number | null)[]; bonuses: Value[]; scores: Value[]; chosen: number };
  choose: { score: number; bonuses?: number[]; samples?: number[] };
  pull: { count: number; mean: number; regret: number; realised: number };
  bellman: { sweep: number; value: number; action: string };
  learn: { episode: number; action: string; value: number; next?: number; best?: string } & Partial<
    Record<"q" | "weights" | "values", number[]>
  > & { cells?: string[] };
  sample: { chosen: number };
  expand: { children: number[]; chosen: number };
  rollout: {
    moves: string[];
    value: Value;
    reward: number;
    changes?: Changes[];
    path?: number[];
    stopped?: true;
    dictated?: true;
  };
}
/** `line` only picks the step's caption and pseudocode from the script. Nothing else may depend on it. */
type EventOf<T extends keyof EventFields> = { type: T; node: number; line: string } & EventFields[T];
type TraceEvent = { [T in keyof EventFields]: EventOf<T> }[keyof EventFields];

interface Board {
  game: string;
  columns: number;
  cells: string[];
}

/** A place to click on a board, in cells. */
type Target = { name: string; x: number; y: number; width: number; height: number; text?: string };

/** What boards/games/<game>.js exports as `view`. Whatever it leaves out comes from boards/plain.js. */
interface BoardView {
  /** A cell's height in the tree, in pixels. */
  unit?: number;
  /** The most width that a board may have in the tree, in pixels. Its height is two thirds of that. */
  largest?: number;
  /** The least scale at which the board can be read. */
  smallest?: number;
  /** The width of the board to play on, in pixels. */
  playWidth?: number;
  /** Whether the tree names each move above its board. */
  labelled?: boolean;
  /** The player whom the board faces, if it turns round for someone who plays the other. */
  faces?: Turn | null;
  /** Names to write along the edges of a large board, one character each. */
  ruler?: { columns: string; rows: string };
  cellWidth?(start: Board): number;
  background?(start: Board): SVGElement[];
  /** Centred on the origin, in a cell that is 1 high. */
  piece?(piece: string, cell: number, start: Board): SVGElement[];
  /** What only a large board has room for, such as the numbers of its squares. `place` gives a cell's middle. */
  labels?(
    cells: string[],
    highlighted: Changes,
    place: (cell: number) => { x: number; y: number },
  ): SVGElement[];
  /** What to call a cell, for a game whose moves are entered a hop at a time. */
  cellName?(cell: number, cells: string[]): string;
  /** What to click, in order, to make the move. A move with no targets gets a button. */
  targets?(move: MoveView, board: Board): Target[];
}

interface ScriptLine {
  rows: number[];
  phase: string;
  caption: string;
}

interface Alternative {
  description: string;
  text: string;
  fields?: ApiRequest;
}

interface Ignored {
  field: string;
  text: string;
  why: string;
  line: number;
  column: number;
  length: number;
}

/** The visits and total reward of each of the root's moves, after some iterations of MCTS. */
type Progress = { iteration: number; visits: number[]; totals: number[] };

/** Where a trace that holds only a stretch of a search lies in the whole of it. */
interface Part {
  around: number;
  first: number;
  last: number;
  end: number;
  steps: number[];
  outline: string;
  iteration?: number;
  history?: Progress[];
}

interface Trace {
  ignored?: Ignored[];
  algorithm: string;
  nodes: TraceNode[];
  events: TraceEvent[];
  result: Result;
  evaluation?: Feature[];
  squashed?: boolean;
  players: { max: string; min: string };
  script: { pseudocode: string[]; lines: Record<string, ScriptLine> };
  board?: Board;
  best_play?: Changes[];
  wins?: [value: number, words: string][];
  notation?: string;
  options?: ApiRequest;
  alternatives?: Alternative[];
  bounds?: Value[];
  form?: "negamax";
  arranged?: boolean;
  part?: Part;
}

interface LearningTrace extends Trace {
  assumptions?: string[];
  starting_q?: number[][];
  layout?: {
    columns: number;
    cells: (number | null)[];
    actions: string[][];
    exits: (number | null)[];
    across: string[];
    down: string[];
    starts: number[];
  };
  result: Result & {
    values: Record<string, number>;
    progress: { title: string; unit: string; at: number[]; lines: Record<string, number[]> }[];
    policy?: Record<string, string>;
    q?: Record<string, Record<string, number>>;
    weights?: Record<string, number>;
  };
}

interface MoveView {
  label: string;
  name: string;
  changes: Changes;
}

/** A move as far as it has been entered. The first stage is the position itself. */
interface MoveStage {
  changes: Changes;
  hops: { label: string; source: number; target: number; stage: number }[];
  move?: string;
}

interface Position {
  game: string;
  position: string;
  board: Board;
  players: Trace["players"];
  turn: Turn | null;
  description: string;
  assumptions: string[];
  features: Feature[];
  moves: MoveView[];
  stages: MoveStage[];
  mover: Turn | null;
}

interface EditedTree {
  free?: number[];
  text: string;
  path: number[];
}

interface Grade {
  correct: boolean;
  mistakes: { node: number; message: string; step: number }[];
  misconceptions: { name: string; message: string }[];
}

interface Question {
  step: number;
  node: number;
  prompt: string;
  choices: string[];
  hint: string;
}

interface Fault {
  msg: string;
  loc: (string | number)[];
  line?: number;
  column?: number;
  alternatives?: Alternative[];
}
