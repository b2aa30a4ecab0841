import { server } from "./gitea/api.ts";
import { GITEA } from "./gitea/driver.ts";
import { GITHUB } from "./github/driver.ts";
import { GITLAB } from "./gitlab/driver.ts";
import type { Sandbox } from "./sandbox.ts";

/** A thread that Quorum started. `line` is its last line, counted in the version that `side` names. */
type SeenThread = {
  path: string;
  side: "old" | "new";
  /** Absent if the host takes no ranges. */
  firstLine?: number;
  line: number;
  body: string;
  resolvedBy: string | null;
};

/** `inputs` are settings, by name. */
export type RunOptions = {
  inputs?: Record<string, string | number | boolean>;
  env?: Record<string, string | undefined>;
};

/** `outputs` are those of `src/hosts/ci/outputs.ts`, as text. `summary` is the job's own page, if the CI has one. */
type RunResult = { code: number | null; stdout: string; outputs: Record<string, string>; summary: string };

/** `maintainer` has write access, and `stranger` has not. The pull request is by `author`, or from a fork by `stranger`. */
type Person = "maintainer" | "author" | "stranger";

/**
 * One pull request on one host, as people and the CI act on it. Every action may be asynchronous, so the host can be a
 * stand-in or a real server. Threads are numbered from 0, in the order in which Quorum started them.
 */
export type PullDriver = {
  /** The name under which Quorum posts. */
  account: string;
  /** Pushes the sandbox's branches `main` and `feature`, with force. */
  push: () => unknown;
  /** Makes the server forget commits that a force push replaced. */
  prune: () => unknown;
  /** A CI job for the head as it is now, which can be started later. */
  job: (options?: RunOptions) => Promise<{ start: () => Promise<RunResult> }>;
  /** What Quorum has posted, markers included. */
  read: () => Promise<{ summaries: string[]; threads: SeenThread[] }>;
  /** Lets Quorum resolve threads. False if the host has no way to. */
  allowResolving: () => Promise<boolean>;
  resolve: (thread: number, by: Person) => unknown;
  unresolve: (thread: number) => unknown;
  thumbsDown: (thread: number, by: Person) => unknown;
  reply: (thread: number, by: Person, body: string) => unknown;
  comment: (by: Person, body: string) => Promise<{ edit: (body: string) => unknown }>;
  /** A person's own thread, on a line that the pull request adds. */
  startThread: (by: Person, path: string, line: number, body: string) => unknown;
  /** Quorum's answers to replies and commands, markers included. */
  answers: () => Promise<string[]>;
  deleteSummary: () => unknown;
  /** Points the sandbox's remote at the host, and gives the variables with which a person would reach it. */
  fromTerminal: () => Promise<Record<string, string | undefined>>;
};

export type TestHost = {
  name: string;
  /** The opening line of a block that suggests a replacement for this many lines. Absent if the host has none. */
  suggestionFence?: (lineCount: number) => string;
  /** What stands before the commit in a link to a file. */
  filePath: string;
  /** Opens a pull request from the sandbox's branch `feature` to `main`. It goes away with the test. */
  open: (box: Sandbox, options: { isFromFork?: boolean }) => Promise<PullDriver>;
};

/** For tests of many runs that ask nothing new of a host, as a real server is slow. */
export const STAND_INS: TestHost[] = [GITHUB, GITLAB];

/** The tests in `test/flows/pull-request/` run on each of these. */
export const HOSTS: TestHost[] = [...STAND_INS, ...(server ? [GITEA] : [])];
