import { existsSync, readdirSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { quietly } from "../../../base/errors.ts";
import { installationOf } from "../../sandbox/installations.ts";
import { askProgram } from "./ask-program.ts";
import {
  foldersAbove,
  type Language,
  nearestWith,
  type Project,
  pathFrom,
  type Runner,
  readScript,
  type TestCase,
  type TestFile,
} from "./language.ts";

const MANIFESTS = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini", "setup.py"];
const WHERE_PYTHON_IS =
  "import sys, importlib.util as u; print(sys.executable); print(u.find_spec('pytest') is not None)";

type Python = Readonly<{ path: string; hasPytest: boolean }>;

/** A virtual environment is not asked anything: starting it would run its editable installs outside the sandbox. */
async function findPython(project: Project, file: string): Promise<Python | undefined> {
  const { checkout, env } = project;
  const environments: string[] = [];
  for (const path of foldersAbove(file).flatMap((folder) =>
    [".venv", "venv"].map((name) => posix.join(folder, name)),
  )) {
    if (await project.isInstalled(path)) environments.push(join(checkout, path));
  }
  const environment = [...environments, env.VIRTUAL_ENV].find((path) => path && existsSync(join(path, "bin/python")));
  if (environment) {
    const versions = quietly(() => readdirSync(join(environment, "lib"))) ?? [];
    const hasPytest = versions.some((version) => existsSync(join(environment, "lib", version, "site-packages/pytest")));
    return { path: join(environment, "bin/python"), hasPytest };
  }
  const [path, hasPytest] = await askProgram(env, "python3", "-I", "-c", WHERE_PYTHON_IS);
  return path ? { path, hasPytest: hasPytest === "True" } : undefined;
}

const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", quot: '"', amp: "&" };

// Results are split before they are matched, so that no output of a test can make the matching slow.
const readJunit = (report: string): TestCase[] =>
  report
    .split("<testcase ")
    .slice(1)
    .flatMap((testCase): TestCase[] => {
      const attributes = testCase.slice(0, testCase.indexOf(">"));
      const name = [...attributes.matchAll(/\b(?:class)?name="([^"]*)"/g)].map(([, part]) => part).join(".");
      const [, kind, text = ""] = /<(failure|error|skipped)\b[^<>]*>([^<]*)/.exec(testCase) ?? [];
      // An error is one of collecting the file, or of a fixture.
      if (kind === "error") return [];
      const message = text.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
      if (kind === "failure") return [{ name, status: "failed", message }];
      return [{ name, status: kind ? "skipped" : "passed", message: "" }];
    });

/** A docstring's first line may stand between a test's name and its result. */
const UNITTEST_PASS = /^(\w+ \([\w.]+\))(?:\n.*)?? \.\.\. ok$/gm;

function readUnittest(output: string): TestCase[] {
  const [progress = "", ...failures] = output.split(/^={70}\n/m);
  const failed = failures.map((text): TestCase => {
    const [heading = "", message = ""] = text.split(/^-{70}\n/m);
    return { name: /^\w+: (\w+ \([\w.]+\))/.exec(heading)?.[1] ?? "", status: "failed", message };
  });
  const passed = [...progress.matchAll(UNITTEST_PASS)].map(
    ([, name = ""]): TestCase => ({ name, status: "passed", message: "" }),
  );
  return [...failed, ...passed].filter(({ name }) => !name.includes("unittest.loader."));
}

/** A traceback that leads through an import statement, or ends in a file that does not parse. */
const WHILE_LOADING = /^ {2}File .*\n {4}(from [\w.]+ )?import |^ {2}File "[^"\n]*", line \d+$/m;

function runnerFor(project: Project, python: Python, { file, content, command }: TestFile): Runner {
  const folder = nearestWith(project, file, MANIFESTS) ?? "";
  const path = pathFrom(folder, file);
  // So that the copy is imported even where the project is installed in the usual way.
  const sources = project.paths.has(posix.join(folder, "src/__init__.py")) ? [""] : ["src", ""];
  const runner = (args: string[], reporting: (report: string) => string[], read: Runner["read"]): Runner => ({
    folder,
    command: ["python", ...args],
    launch: ({ root, report }) => ({
      command: [python.path, ...args, ...reporting(report)],
      env: { PYTHONPATH: sources.map((source) => join(root, folder, source)).join(delimiter), PYTHONUNBUFFERED: "1" },
    }),
    read,
  });
  const hasClasses = /^class .*TestCase/m.test(content);
  const callsItself = /^(if __name__ ==|test\w*\()/m.test(content) && !/\bpytest\b/.test(content + command.join(" "));
  const needsPytest = /^ *(async )?def test/m.test(content) && (python.hasPytest || !callsItself);
  if (hasClasses ? python.hasPytest && !command.includes("unittest") : needsPytest) {
    const reporting = (report: string): string[] => [`--junitxml=${report}`, "--tb=short", "-q", "--maxfail=1000"];
    return runner(["-m", "pytest", path], reporting, ({ report }) => readJunit(report));
  }
  if (hasClasses)
    return runner(
      ["-m", "unittest", path],
      () => ["-v", "-b"],
      ({ output }) => readUnittest(output),
    );
  return runner(
    [path],
    () => [],
    ({ code, output }) => readScript(code, output, !WHILE_LOADING.test(output)),
  );
}

export const PYTHON: Language = {
  source: /\.py$/,
  test: /(^|\/)((test|proof)(?!ing)[^/]*|[^/]*_(test|proof))\.py$/,
  example: "test_name.py",
  manifests: MANIFESTS.slice(0, -1),
  asComment: (text) => `\n# ${text.split(/\r\n?|\n/).join("\n# ")}\n`,
  emptyFile: "",
  async open(project, file) {
    const python = await findPython(project, file);
    if (!python) return { problem: "There is no `.venv`, and `python3` is not on the PATH." };
    return {
      program: python.path,
      readable: installationOf(python.path, project.env),
      packages: [],
      note: python.hasPytest ? "Python, with pytest and unittest." : "Python, with unittest. pytest was not found.",
      runnerFor: async (test) => runnerFor(project, python, test),
    };
  },
};
