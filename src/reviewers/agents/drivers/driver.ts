import type { Environment } from "../../../base/environment.ts";
import type { Effort } from "../../../settings/effort.ts";
import type { Seat } from "../../reviewer.ts";
import type { ProgramResult } from "../../run-program.ts";

/** What a driver may look at, once, before the first call. */
export type Surroundings = Readonly<{
  seat: Seat;
  /** The user's whole environment, and the folder where they ran Quorum. */
  env: Environment;
  cwd: string;
  /** The agent's full path. */
  program: string;
  /** Runs the agent for something that needs no model, by default in an empty folder. */
  run: (args: readonly string[], cwd?: string) => Promise<ProgramResult>;
}>;

type Call = Readonly<{
  prompt: string;
  schema: string;
  model: string | undefined;
  effort: Effort;
  /** Whether it gets tools to read its working folder, which is empty otherwise. */
  mayRead: boolean;
  /** Writes a private file outside the working folder, and returns its path. */
  file: (name: string, text: string) => string;
}>;

/** The parts of a `ProgramRun` that differ between agents. */
type Launch = Readonly<{ args: readonly string[]; input?: string; env?: Environment; hopeless?: RegExp }>;

type Setup = Readonly<{
  launch: (call: Call) => Launch;
  /** Variables of the user's that its own settings name as its credentials. */
  variables?: readonly string[];
  /** Why it gets no tools even where it may explore. */
  noToolsBecause?: string | undefined;
  /** What it can reach with its tools, if that is more than the export. */
  reach?: string;
}>;

/** One JSON value that an agent printed. Its shape is the maker's, so the runner checks what comes out of it. */
export type Printed = ReturnType<typeof JSON.parse>;

type Outcome = Readonly<{
  /** The final reply, as text or as the value that the schema asked for. */
  reply?: unknown;
  /** Present when the turn did not end well, whatever the exit code. */
  error?: unknown;
  inputTokens?: readonly unknown[];
  outputTokens?: readonly unknown[];
  costUsd?: unknown;
}>;

/** All that differs between agents. */
export type Driver = Readonly<{
  /** The names of its own credentials and endpoints. It gets no other variables but the basics. */
  variables: RegExp;
  /** It has no flag for the reply's schema, so the prompt carries it. */
  needsSchemaInPrompt?: true;
  /** It attaches the file that `@path` names, and has no switch against that. */
  attachesMentions?: true;
  setUp: (surroundings: Surroundings) => Setup | Promise<Setup>;
  /** Undefined when nothing printed is in its format. */
  read: (printed: readonly Printed[], stderr: string) => Outcome | undefined;
}>;

/** `--name=value`, so that no value can pass for a flag. Nothing if there is no value. */
export const flag = (name: string, value: string | undefined): string[] => (value ? [`--${name}=${value}`] : []);

export const UNFINISHED = "It ended before its turn did.";
