import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import pLimit from "p-limit";
import { quietly } from "../../base/errors.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import type { Masker } from "../../base/secrets/masker.ts";
import { decodeText } from "../../base/text/text.ts";
import { git } from "../../git/git.ts";
import { readBlobs, SYMLINK_MODE } from "../../git/read-tree.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { ReviewRequest } from "../request.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Overrun } from "../sandbox/watchdog.ts";
import { copyTree, listCopied } from "./copy-tree.ts";
import type { Project, Runner, TestCase, Toolchain } from "./languages/language.ts";
import { testedLanguageOf } from "./languages/languages.ts";

type Side = "before" | "after";

/** The code that a test runs on: one side of the change, with these files added or replaced. */
export type Version = Readonly<{ side: Side; overlay: ReadonlyMap<string, Buffer> }>;

/** Its output and its messages are masked. The names of its cases are not. */
export type TestRun = Readonly<{
  cases: readonly TestCase[];
  output: string;
  overrun: Overrun | undefined;
  /** A source file that the run changed or removed. */
  touched: string | undefined;
  failedOnImport: boolean;
  ms: number;
}>;

/** Runs tests on versions of the reviewed code, each run in a new copy and a new sandbox. */
export type TestBench = Readonly<{
  project: Project;
  /** A plain file of a side, unmasked. */
  bytesOf: (side: Side, path: string) => Promise<Buffer | undefined>;
  /** Whether a new file may go there: neither side has it, or a file or link on the way to it. */
  isFree: (path: string) => boolean;
  run: (version: Version, toolchain: Toolchain, runner: Runner) => Promise<TestRun>;
}>;

const LIMITS = { memoryBytes: 4 * 2 ** 30, diskBytes: 4 * 2 ** 30, outputBytes: 10_000_000 };
const RUNS_AT_ONCE = 2;
const MOST_MESSAGES = 20;
const LONGEST_TEXT = 6000;

const LOAD_ERROR =
  /Cannot find (module|package)|MODULE_NOT_FOUND|ERR_(UNKNOWN_FILE_EXTENSION|REQUIRE_ESM|PACKAGE_PATH_NOT_EXPORTED|UNSUPPORTED_DIR_IMPORT)|provide an export named|Failed to (resolve import|load url|parse source)|Transform failed|\b(Import|ModuleNotFound|Indentation)Error\b|\b(wrapSafe|compileSourceTextModule) \(node:|SyntaxError: invalid syntax/;

/** The test may have put a link or a pipe in the report's place. */
function readReport(path: string): string {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(file);
    const isPlain = stats.isFile() && stats.size <= LIMITS.outputBytes && realpathSync(path) === path;
    return isPlain ? readFileSync(file, "utf8") : "";
  } finally {
    closeSync(file);
  }
}

/** A stack frame of the runtime or of the test runner. */
const isForeignFrame = (line: string): boolean =>
  /(\(|at |^ *)node:\w+\/|\(<anonymous>\)/.test(line) ||
  (line.includes("node_modules/") && /\b(vitest|jest|mocha)/.test(line));

/** The long middle that it drops first is far from the ends that it keeps, so no secret is cut before it is masked. */
async function tidy(masker: Masker, root: string, text: string): Promise<string> {
  const endsOf = (text: string, length: number): string =>
    text.length <= length ? text : `${text.slice(0, length / 2)}\n…\n${text.slice(-length / 2)}`;
  const masked = await masker.mask(stripVTControlCharacters(endsOf(text, 20 * LONGEST_TEXT)));
  const plain = masked
    .replaceAll(`file://${root}/`, "")
    .replaceAll(`${root}/`, "")
    .split("\n")
    .filter((line) => !isForeignFrame(line))
    .join("\n");
  return endsOf(plain, LONGEST_TEXT).trim();
}

export async function openTestBench(
  request: ReviewRequest,
  sandbox: Sandbox,
  masker: Masker,
  cache: string,
): Promise<TestBench> {
  const { change, config, signal } = request;
  const { repo } = change;
  const checkout = realpathSync(repo.root);
  const isExcluded = excludedBy(config.exclusions);
  // A file that is excluded under one of its names is excluded under both.
  const renamed = change.files.flatMap(({ path, before }) => (before ? [[path, before.path]] : []));
  const hidden = new Set(renamed.filter((names) => names.some(isExcluded)).flat());
  const list = (side: Side): ReturnType<typeof listCopied> =>
    listCopied(repo, change[side], (path) => isExcluded(path) || hidden.has(path));
  const entries = { before: await list("before"), after: await list("after") };
  const taken = [...entries.before, ...entries.after].map(({ path }) => `${path.toLowerCase()}/`);
  const inTurn = pLimit(RUNS_AT_ONCE);

  async function bytesOf(side: Side, path: string): Promise<Buffer | undefined> {
    const entry = entries[side].find((entry) => entry.path === path && entry.mode !== SYMLINK_MODE);
    return entry && (await readBlobs(repo, [entry.blob]))[0];
  }

  async function runIn(
    folder: string,
    { side, overlay }: Version,
    toolchain: Toolchain,
    runner: Runner,
  ): Promise<TestRun> {
    const [copy, results] = [join(folder, "copy"), join(folder, "results")];
    mkdirSync(results);
    mkdirSync(join(copy, runner.folder), { recursive: true });
    await copyTree(repo, entries[side], overlay, copy);
    const stampOf = (path: string): bigint | undefined =>
      quietly(() => lstatSync(join(copy, path), { bigint: true }).ctimeNs);
    const sources = entries[side]
      .filter(({ path }) => testedLanguageOf(path))
      .map(({ path }) => ({ path, stamp: stampOf(path) }));
    const [root, report] = [sandbox.rootOf({ checkout, copy }), join(results, "report")];
    const { command, env } = runner.launch({ root, report, cache });
    const path = [dirname(toolchain.program), join(root, "node_modules/.bin"), "/usr/local/bin", "/usr/bin", "/bin"];
    const startedAt = performance.now();
    const { code, output, overrun } = await sandbox.run({
      ...{ checkout, copy, command, signal, folder: runner.folder, hasNetwork: false },
      ...{
        readable: toolchain.readable,
        packages: toolchain.packages,
        writable: toolchain.needsCache ? [results, cache] : [results],
      },
      env: { PATH: path.join(delimiter), CI: "1", NO_COLOR: "1", LANG: "C.UTF-8", ...env },
      limits: { ...LIMITS, seconds: config.settings.proveTimeout },
    });
    const ms = performance.now() - startedAt;
    const reported =
      code === null ? [] : runner.read({ code, output, report: quietly(() => readReport(report)) ?? "" });
    const explained = reported.filter(({ status }) => status === "failed").slice(0, MOST_MESSAGES);
    const messages = new Map<TestCase, string>();
    for (const failure of explained)
      messages.set(failure, await tidy(masker, root, `${failure.name}\n${failure.message}`));
    const cases = reported.map((testCase) => ({ ...testCase, message: messages.get(testCase) ?? "" }));
    const touched = sources.find(({ path, stamp }) => stampOf(path) !== stamp)?.path;
    // Before it is tidied, a message still has the runtime's frames, which tell a file that does not parse.
    const failedOnImport = reported.some(({ status, message }) => status === "failed" && LOAD_ERROR.test(message));
    return {
      cases,
      overrun,
      touched,
      failedOnImport,
      ms,
      output: await tidy(masker, root, runner.toText?.(output) ?? output),
    };
  }

  return {
    bytesOf,
    project: {
      checkout,
      env: config.env,
      paths: new Set(entries.after.map(({ path }) => path)),
      read: async (path) => decodeText((await bytesOf("after", path)) ?? Buffer.alloc(0)),
      isInstalled: async (path) =>
        existsSync(join(checkout, path)) &&
        realpathSync(join(checkout, path, "..")) === join(checkout, path, "..") &&
        !(await git(repo, ["ls-files", "--", `:(top,literal)${path}`])),
    },
    isFree(path) {
      const own = `${path.toLowerCase()}/`;
      return !isExcluded(path) && !taken.some((other) => own.startsWith(other) || other.startsWith(own));
    },
    run: (...args) => inTurn(() => withScratchFolder("proof", (folder) => runIn(realpathSync(folder), ...args))),
  };
}
