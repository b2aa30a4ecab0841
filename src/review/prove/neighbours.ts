import { posix } from "node:path";
import { countLeading, unique, uniqueBy } from "../../base/collections.ts";
import { splitLines } from "../../base/text/text.ts";
import type { Change } from "../../git/change/change.ts";
import { searchWords } from "../../git/read-tree.ts";
import type { Language, Project, Runner, TestFile } from "./languages/language.ts";
import type { Subject } from "./subject.ts";
import type { TestRun, Version } from "./test-bench.ts";

const MOST_RUN = 5;
const NO_TESTS = /(^|\/)(fixtures?|__fixtures__|testdata|__mocks__|helpers?|support|utils|e2e)(\/|\.\w+$)/;
const NAMED_AS_TEST = /(^|[/._-])(test|spec)[._-][^/]*$/;

function stemOf(path: string): string {
  const stem = posix
    .basename(path)
    .replace(/\..*/, "")
    .replace(/^test[_-]|[_-]test$|^_+/g, "");
  return /^(index|init__)$/.test(stem) ? posix.basename(posix.dirname(path)) : stem;
}

const DECLARATION =
  /(?:\b(?:function|def|class|func(?: \([^)]*\))?)\*? |^(?:export )?const )(\w+)|(\w+) = (?:async )?function\b/;

/** The tests that most likely run this code: by their name, by being part of the change, by naming it, by their place. */
export async function findNeighbours(
  change: Change,
  project: Project,
  language: Language,
  { file, line }: Readonly<{ file: string; line: number | null }>,
): Promise<string[]> {
  const stem = stemOf(file);
  const changed = new Set(change.files.map(({ path }) => path));
  const above = splitLines(await project.read(file)).slice(0, line ?? 0);
  const declaration = above.map((text) => DECLARATION.exec(text.slice(0, 300))).findLast(Boolean);
  const filesWith = async (word = ""): Promise<Set<string>> => {
    const files = new Set<string>();
    const endings = unique(
      [...project.paths].filter((path) => language.test.test(path)).map((path) => posix.extname(path)),
    );
    if (word && endings.length > 0)
      for await (const match of searchWords(change.repo, change.after, [word], endings)) files.add(match.file);
    return files;
  };
  const [naming, calling] = [await filesWith(stem), await filesWith(declaration?.[1] ?? declaration?.[2])];
  const folders = file.split("/").slice(0, -1);
  const scoreOf = (path: string): number =>
    (stemOf(path) === stem ? 8 : Number(stemOf(path).split(/[-_]/).includes(stem)) * 3) +
    Number(changed.has(path)) * 7 +
    Number(calling.has(path)) * 4 +
    Number(naming.has(path)) +
    Number(posix.dirname(path) === posix.dirname(file)) * 2 +
    Number(NAMED_AS_TEST.test(path)) * 2 +
    countLeading([...folders.entries()], ([at, name]) => path.split("/")[at] === name);
  return [...project.paths]
    .filter((path) => language.test.test(path) && (NAMED_AS_TEST.test(posix.basename(path)) || !NO_TESTS.test(path)))
    .map((path) => ({ path, score: scoreOf(path) }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

export const passedIn = ({ cases }: TestRun): Set<string> => {
  const failed = new Set(cases.filter(({ status }) => status === "failed").map(({ name }) => name));
  return new Set(cases.filter(({ name, status }) => status === "passed" && !failed.has(name)).map(({ name }) => name));
};

/** How many neighbouring tests pass on the change and with the fix too, or else what the fix broke. */
export async function runNeighbours(
  { bench, toolchain, neighbours }: Subject,
  { command }: TestFile,
  fixed: Version,
): Promise<Readonly<{ passed: number } | { broken: string }>> {
  const runners: Runner[] = [];
  for (const file of neighbours.slice(0, 4 * MOST_RUN)) {
    const runner = await toolchain.runnerFor({ file, command, content: await bench.project.read(file) }, true);
    if (!("problem" in runner)) runners.push(runner);
  }
  let passed = 0;
  for (const runner of uniqueBy(runners, ({ folder, command }) => [folder, ...command].join()).slice(0, MOST_RUN)) {
    let lost = [...passedIn(await bench.run({ side: "after", overlay: new Map() }, toolchain, runner))];
    passed += lost.length;
    // A second run, so that one flaky test does not condemn the fix.
    for (let runsLeft = 2; lost.length > 0; runsLeft--) {
      const run = await bench.run(fixed, toolchain, runner);
      const passing = passedIn(run);
      lost = lost.filter((name) => !passing.has(name));
      const failure = run.cases.find(({ name, status }) => status === "failed" && lost.includes(name));
      if (lost.length > 0 && runsLeft === 1)
        return { broken: `${runner.command.join(" ")}\n${failure?.message ?? run.output}` };
    }
  }
  return { passed };
}
