import { posix } from "node:path";
import type { Environment } from "../../../base/environment.ts";

/** One test, as its runner reports it. */
export type TestCase = Readonly<{ name: string; status: "passed" | "failed" | "skipped"; message: string }>;

export type TestFile = Readonly<{
  file: string;
  content: string;
  /** How a model would run it. It never runs as given: it only names the runner, and a few of its options. */
  command: readonly string[];
}>;

/** Paths as the test sees them: the copy's root, a file for the runner's report, and a cache for all runs. */
export type Places = Readonly<{ root: string; report: string; cache: string }>;

/** How to run one test file. */
export type Runner = Readonly<{
  /** From the repository's root. */
  folder: string;
  /** What a person types in that folder. */
  command: readonly string[];
  /** The same, with full paths and with results that can be read. */
  launch: (places: Places) => Readonly<{ command: readonly string[]; env?: Environment }>;
  read: (run: Readonly<{ code: number | null; output: string; report: string }>) => TestCase[];
  /** For a runner whose output is not meant for people. */
  toText?: (output: string) => string;
}>;

/** The reviewed tree's files, and the checkout in which its dependencies are installed. */
export type Project = Readonly<{
  checkout: string;
  env: Environment;
  paths: ReadonlySet<string>;
  read: (path: string) => Promise<string>;
  /** Whether the checkout has this folder, and git tracks nothing in it: the reviewed code cannot have brought it. */
  isInstalled: (path: string) => Promise<boolean>;
}>;

export type Toolchain = Readonly<{
  /** The language's own program. */
  program: string;
  readable: readonly string[];
  packages: readonly string[];
  /** It needs a cache that outlasts a run. No other gets one, since a test could keep count of its runs there. */
  needsCache?: boolean;
  /** Tells a model what is installed. */
  note: string;
  /** With `isNeighbour`, for a test that the project already has. */
  runnerFor: (test: TestFile, isNeighbour?: boolean) => Promise<Runner | Problem>;
}>;

export type Problem = Readonly<{ problem: string }>;

export type Language = Readonly<{
  /** Its files. */
  source: RegExp;
  /** Those of them that hold tests, and a name for one. */
  test: RegExp;
  example: string;
  /** The files that say how tests are run. */
  manifests: readonly string[];
  /** The text as a comment, to go at the end of a file. */
  asComment: (text: string) => string;
  /** A file that declares nothing. */
  emptyFile: string;
  /** The toolchain for code in this file. */
  open: (project: Project, file: string) => Promise<Toolchain | Problem>;
}>;

/** The folders that hold a file, the nearest first. The root is "". */
export function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === "." ? [""] : [folder, ...foldersAbove(folder)];
}

export const nearestWith = ({ paths }: Project, file: string, names: readonly string[]): string | undefined =>
  foldersAbove(file).find((folder) => names.some((name) => paths.has(posix.join(folder, name))));

export const pathFrom = (folder: string, file: string): string => (folder ? file.slice(folder.length + 1) : file);

export const asBlockComment = (text: string): string => `\n/*\n${text.replaceAll("*/", "* /")}\n*/\n`;

/** A name or a path. No code fits in it, as it would in a `data:` address. */
const PLAIN_VALUE = /^[\w@.][\w@./,-]*$/;

/** The options of a command that are among these. Those of `withValue` come out as `--name=value`. */
export function pickOptions(
  command: readonly string[],
  allowed: Readonly<{ alone?: RegExp; withValue: RegExp }>,
): string[] {
  return command.flatMap((word, at) => {
    if (allowed.alone?.test(word)) return word;
    const [name = "", value = command[at + 1] ?? ""] = word.split("=");
    if (!allowed.withValue.test(name) || !PLAIN_VALUE.test(value)) return [];
    return /^-\w$/.test(name) ? [name, value] : `${name}=${value}`;
  });
}

export const SCRIPT = "the script";

/** A file without a framework is one test, which its exit code decides, unless it ended while it was loading. */
export function readScript(code: number | null, output: string, hasLoaded: boolean): TestCase[] {
  if (code === 0) return [{ name: SCRIPT, status: "passed", message: "" }];
  return hasLoaded ? [{ name: SCRIPT, status: "failed", message: output }] : [];
}
