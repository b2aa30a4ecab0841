import type { Environment } from "../../base/environment.ts";
import type { ProgressListener } from "../../finding/progress.ts";

/** Who is trying to commit. */
export type Attempt = Readonly<{
  cwd: string;
  env: Environment;
  /** Blocks are counted for each conversation. */
  conversation: string;
  /** The vendor of the agent. Undefined for a person. */
  vendor?: string | undefined;
  /** After how many seconds the agent ends the hook, and commits without a word. */
  hostTimeout?: number | undefined;
  onProgress?: ProgressListener | undefined;
}>;

export type Decision = Readonly<{
  /** Why the commit is blocked, for its author. Undefined lets it through. */
  feedback?: string | undefined;
  /** What the user is told, a sentence or so each. */
  notes: readonly string[];
}>;
