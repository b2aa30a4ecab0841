import type { Environment } from "../../base/environment.ts";
import type { ProgressListener } from "../../finding/progress.ts";

/** When the gate reviews: before a commit, before a push, or when an agent ends its turn. */
export type Occasion = "commit" | "push" | "stop";

/** Who is trying to commit, to push or to stop. */
export type Attempt = Readonly<{
  occasion: Occasion;
  /** At a stop: how often in a row the agent has been sent back. */
  sentBack?: number;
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

export const together = (decisions: readonly Decision[]): Decision => ({
  feedback: decisions.flatMap(({ feedback }) => feedback ?? []).join("\n\n") || undefined,
  notes: decisions.flatMap(({ notes }) => notes),
});
