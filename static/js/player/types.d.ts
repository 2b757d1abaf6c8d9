// What `mount` and `set` take.

/**
 * A way of calling the API: over HTTP (server.js), or any other. `path` is an endpoint's, such as "traces".
 * It resolves to the reply, read `as` JSON or as a file, or rejects with an error whose message is for the
 * user. A `Refusal` also says which field is at fault. After `signal` aborts, the outcome is ignored.
 */
type Api = (
  path: string,
  request: ApiRequest,
  how: { signal: AbortSignal; as: "json" | "blob" },
) => Promise<unknown>;

/** What a player shows. Both `mount` and `set` take these. */
interface Content {
  trace?: Trace;
  /** With no `trace`, it is sent to the `api`. With one that is a part, it lets the `api` give the others. */
  request?: ApiRequest;
  step?: Where;
  /** Whether `step` counts as version 1 of a link does, which in a folded trace leaves out the folds. */
  countsFolded?: boolean;
  /** Asks for every step at once, and never for parts. */
  isWhole?: boolean;
  /** A second run of a tree search: its own trace, or the fields of the request that it changes. */
  rival?: { title: string; trace?: Trace; changes?: ApiRequest };
  /** The side that the user plays, which boards then face. */
  seat?: Turn;
}

/** How a player is set up, for as long as it is mounted. */
interface PlayerOptions {
  /** Without one, the player shows the traces that it is given, and asks for nothing. */
  api?: Api;
  /** What to call algorithms and bandit policies, by name. */
  titles?: Record<string, string>;
  /** The text of its style sheet, where there is nowhere to fetch that from. */
  css?: string;
  /** For Plystep's own pages, which style the player themselves and give it every key. */
  ownsPage?: boolean;
  /** The stage to start with. A trace of another kind replaces it. */
  Stage?: StageClass;
  /** Where to write the pseudocode. Its parent is scrolled to the current line. */
  pseudocode?: HTMLElement;
  /** The page's own keys, to list in the help. */
  moreKeys?: HelpText["keys"];
  onStep?(step: number): void;
  /** Repeats a call for a part that got no answer. Without it, the player says so, and asks at the next step. */
  untilAnswered?(call: () => Promise<unknown>, signal: AbortSignal): Promise<unknown>;
  /** With this, the page keeps the request, and the player does not ask for another search by itself. */
  onOffer?(fields: ApiRequest, isDragged: boolean): void;
}

type StageClass<S = import("./stage.js").Stage> = new (player: import("../player.js").Player) => S;
type StoryClass = new (
  timeline: import("../timeline.js").Timeline,
  model: import("../tree/model.js").TreeModel,
) => Story;
type HelpText = { legend?: Element; keys: [keys: string, action: string][] };
