import type { Environment } from "../base/environment.ts";
import type { Activity } from "../finding/progress.ts";
import type { TreeSearch } from "../git/read-tree.ts";
import type { Effort } from "../settings/effort.ts";

export const MAX_REPLY_BYTES = 2_000_000;

/** The most that a model can look up in one call. */
export const MAX_LOOKUP_BYTES = 60_000;

/** A reviewer that was chosen for a review, before it is opened. */
export type Seat = Readonly<{
  /** Its name in the report: `kind` or `kind:model`, unless a door has its own name for it. */
  name: string;
  kind: string;
  /** Everything after the first colon: a model, or the command line of a `command` reviewer. */
  model?: string | undefined;
  /** Takes over when the model is overloaded or out of quota. */
  backupModel?: string | undefined;
  /** Variables for this reviewer alone, such as its credential. An undefined value hides a variable. */
  env?: Environment;
  /** Project notes for this reviewer alone. */
  notes?: string | undefined;
  /** For an agent: where its program is, and the sandbox that the user asked for. */
  program?: string | undefined;
  sandbox?: string | undefined;
}>;

export type SearchHit = Readonly<{ file: string; line: number; text: string }>;

/** The reviewed tree as reviewers may see it: text files only, secrets masked, excluded files absent. */
export type SharedTree = Readonly<{
  /** All paths, or those that start with a folder's path and its slash. */
  list: (folder?: string) => Promise<string[]>;
  /** False in a partial clone that lacks files. `list` and `search` leave those out, and `read` fetches them. */
  isWhole: () => Promise<boolean>;
  /** Paths that may not be seen, or do not exist, are missing from the result. */
  read: (paths: readonly string[]) => Promise<Map<string, string>>;
  /** The same for the old versions of the files that the change edits, renames or deletes. */
  readBefore: (paths: readonly string[]) => Promise<Map<string, string>>;
  search: (search: TreeSearch) => Promise<SearchHit[]>;
  /** Calls of the definition with this name in this file. */
  callers: (file: string, name: string) => Promise<SearchHit[]>;
  /** The definitions of a name, in the whole tree or under a path. */
  definitions: (
    name: string,
    path?: string,
  ) => Promise<Readonly<{ file: string; line: number; lines: readonly string[] }>[]>;
}>;

/** What one call may spend under a cost cap. */
export type Allowance = Readonly<{
  /** Sets money aside for a request, and returns the highest output limit that it covers. Undefined if none. */
  afford: (atMost: number, costOf: (outputLimit: number) => number) => number | undefined;
  charge: (usd: number) => void;
}>;

export type Question = Readonly<{
  /** The same for every batch of a review, so that providers can cache it. */
  instructions: string;
  /** Whether a call that runs earlier or later has the same instructions, so that caching them pays. */
  sharesInstructions?: boolean;
  prompt: string;
  /** JSON Schema of the reply: every object closed, every property required. */
  schema: Readonly<Record<string, unknown>>;
  /** Present when the reviewer may look around. */
  tree?: SharedTree | undefined;
  /** Asked before each further step of exploring. False means: answer now. */
  mayContinue?: () => boolean;
  /** The most that one step may write, when a cost cap needs a bound. */
  maxOutputTokens?: number | undefined;
  allowance?: Allowance | undefined;
  /** How long a reply that has begun may send nothing. */
  idleSeconds?: number | undefined;
  /** May be called for every token. */
  onActivity?: ((activity: Activity) => void) | undefined;
  /** Called for each HTTP request, retries included, with the size of its body. */
  onRequest?: ((bytes: number) => void) | undefined;
  /** Fires on Quorum's own timeout or when the caller gives up. It must really end the call. */
  signal: AbortSignal;
}>;

export type Usage = Readonly<{ inputTokens: number; outputTokens: number; costUsd: number | null }>;

export type Failure = Readonly<{
  /** `too-long`: a smaller batch may work. `fatal`: no other call can work either. `call`: this call alone. */
  kind: "too-long" | "fatal" | "call";
  /** The cause and the next step, in a sentence or two. Never holds a credential. */
  reason: string;
}>;

/** `text` is a whole final reply, not yet read. One that was cut off or refused is a failure. */
export type Answer = Readonly<
  { usage: Usage } & ({ text: string; notice?: string | undefined } | { failure: Failure })
>;

export type Reviewer = Readonly<{
  /** Everything but the question that shapes a reply, such as model, endpoint and effort. Part of the cache key. */
  identity: string;
  /** How many tokens of prompt it takes at once. */
  promptTokens: number;
  /** Null when the price is unknown. */
  priceOf: (inputTokens: number, outputTokens: number) => number | null;
  /** The most that one request with this output limit can cost. Without it, the reviewer is outside any cost cap. */
  worstCase?: (inputTokens: number, outputLimit: number) => number;
  /** How it reads beyond its prompt. Without this, it may read anything at any time. */
  reads?: "through tools" | "a copy";
  /** For a message that quotes its reply: a gateway may send its own complaint, with a header in it, as the reply. */
  hideSecrets?: (text: string) => string;
  /** Never rejects: whatever goes wrong is a failure. */
  ask: (question: Question) => Promise<Answer>;
  /** Why no call can work, if that is known before the first. */
  unusableBecause?: string;
  close?: () => Promise<void>;
}>;

/** `env` already holds the seat's own variables. `cwd` is where the user ran Quorum. */
export type ReviewerContext = Readonly<{
  env: Environment;
  cwd: string;
  effort: Effort;
  maxCost?: number | undefined;
  /** The entries of the `price` setting. */
  prices?: readonly string[];
}>;

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };

/** Close enough for sizing batches and forecasting cost; code has fewer bytes to a token than prose. */
export const BYTES_IN_A_TOKEN = 3.5;

export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_IN_A_TOKEN);

/** What a provider adds by itself: a chat template, and its own instructions for tools and schemas. */
const PROVIDER_TOKENS = 1000;

/** No token is shorter than a byte. Some tokenizers normalise the text first, which can make it longer. */
export const mostTokensIn = (text: string): number =>
  Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize("NFKC"))) + PROVIDER_TOKENS;
