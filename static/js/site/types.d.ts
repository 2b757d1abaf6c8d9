/** What `plystep site` tells a page. */
interface Site {
  /** The folder of Python's files, and the size of each. */
  runtime: string;
  sizes: Record<string, number>;
  /** In seconds, and the refusal that passing it earns. */
  deadline: number;
  tooSlow: Fault;
  /** The calls whose replies were made with the site. */
  ready: { path: string; request: ApiRequest; file: string }[];
}

/** What the worker says: how far a download has got, that it has started, a reply, or why it cannot go on. */
type WorkerNews =
  | { type: "progress"; what?: string; share?: number }
  | { type: "started" }
  | { type: "reply"; status: number; content: Blob }
  | { type: "failed"; isOutOfMemory: boolean };
