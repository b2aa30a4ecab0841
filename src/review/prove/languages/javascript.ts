import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { unique } from "../../../base/collections.ts";
import { parseJson } from "../../../base/text/json.ts";
import { installationOf } from "../../sandbox/installations.ts";
import { askProgram } from "./ask-program.ts";
import { readJestReport, readTap } from "./javascript-results.ts";
import {
  asBlockComment,
  foldersAbove,
  type Language,
  nearestWith,
  type Problem,
  type Project,
  pathFrom,
  pickOptions,
  type Runner,
  readScript,
  type TestFile,
} from "./language.ts";

type Framework = Readonly<{
  /** What a test file imports, if it imports the framework. */
  module: string;
  args: readonly string[];
  options: Parameters<typeof pickOptions>[1];
  reporting: (report: string) => string[];
  read: Runner["read"];
}>;

const FRAMEWORKS: Readonly<Record<string, Framework>> = {
  vitest: {
    module: "vitest",
    args: ["run"],
    options: { alone: /^--globals$/, withValue: /^(-c|--(config|project|environment))$/ },
    reporting: (report) => [
      "--reporter=default",
      "--reporter=json",
      `--outputFile=${report}`,
      "--coverage.enabled=false",
    ],
    read: ({ report }) => readJestReport(report),
  },
  jest: {
    module: "@jest/globals",
    args: ["--runTestsByPath"],
    options: { withValue: /^(-c|--(config|env))$/ },
    reporting: (report) => ["--json", `--outputFile=${report}`, "--coverage=false", "--watchman=false", "--forceExit"],
    read: ({ report }) => readJestReport(report),
  },
  mocha: {
    module: "mocha",
    args: [],
    options: { withValue: /^(-r|--(config|require|import|loader|ui|timeout))$/ },
    reporting: () => ["--reporter=tap", "--exit"],
    read: ({ output }) => readTap(output),
  },
  ava: {
    module: "ava",
    args: [],
    options: { withValue: /^--config$/ },
    reporting: () => ["--tap"],
    read: ({ output }) => readTap(output),
  },
};

const NODE_OPTIONS = {
  alone: /^--(expose-gc|experimental-(strip-types|transform-types|vm-modules|test-module-mocks))$/,
  withValue: /^(-r|--(import|require|loader|conditions))$/,
};

const DEFINES_TEST = /\b(function|const|let|var|import)[\s{]+(describe|it|test|suite)\b/;

type Node = Readonly<{ path: string; canForceExit: boolean }>;

const imports = (content: string, module: string): boolean => new RegExp(`["']${module}["']`).test(content);

const findInstalled = ({ checkout }: Project, file: string, name: string): string | undefined =>
  foldersAbove(file)
    .map((folder) => posix.join(folder, "node_modules", name))
    .find((path) => existsSync(join(checkout, path)));

async function scriptsIn(project: Project, folder: string): Promise<string> {
  const { scripts } = Object(parseJson(await project.read(posix.join(folder, "package.json"))));
  return Object.values(Object(scripts)).join("\n");
}

/** By what the test imports, else by the command, else by the scripts of the packages that hold it. */
async function frameworkOf(project: Project, { file, content, command }: TestFile): Promise<string | undefined> {
  if (imports(content, "(node:test|tap|tape)")) return undefined;
  const names = Object.keys(FRAMEWORKS);
  const namedIn = (text: string): string | undefined => names.find((name) => new RegExp(`\\b${name}\\b`).test(text));
  const named =
    names.find((name) => imports(content, FRAMEWORKS[name]?.module ?? name)) ??
    namedIn(command.filter((word) => !word.endsWith(posix.basename(file))).join(" "));
  // A neighbour comes with the new test's command, and may need a framework's globals though that test does not.
  const usesGlobals = /^\s*(describe|it|test|suite)(\.\w+)*\(\s*["'`[]/m.test(content) && !DEFINES_TEST.test(content);
  if (named || (!usesGlobals && /(^|\/)(node|tsx)$/.test(command[0] ?? ""))) return named;
  const scripts = await Promise.all(foldersAbove(file).map((folder) => scriptsIn(project, folder)));
  return scripts.map(namedIn).find(Boolean);
}

/** In a workspace, a framework starts where it is configured, which may be above the test's own package. */
async function folderOf(project: Project, file: string, name: string): Promise<string> {
  const configuration = new RegExp(`^(${name}\\.(config|workspace)|\\.${name}rc)\\.[^/]+$`);
  for (const folder of foldersAbove(file)) {
    const own = [...project.paths].filter((path) => path.startsWith(folder ? `${folder}/` : ""));
    if (own.some((path) => configuration.test(pathFrom(folder, path)))) return folder;
    if ((await scriptsIn(project, folder)).includes(name)) return folder;
  }
  return nearestWith(project, file, ["package.json"]) ?? "";
}

/** An error from a module's own top level comes through `require`, or has no frame of the script that imports it. */
function hasLoaded(file: string, output: string): boolean {
  const frames = output.match(/^ +at .*/gm) ?? [];
  const own = frames.findIndex((frame) => frame.includes(`/${file}:`));
  const above = own < 0 ? frames : frames.slice(0, own);
  return !above.some((frame) => frame.includes("node:internal/modules/"));
}

/** For `node:test`, tap, tape and plain scripts. */
function nodeRunner(project: Project, node: Node, { file, content, command }: TestFile): Runner {
  const folder = nearestWith(project, file, ["package.json"]) ?? "";
  const picked = pickOptions(command, NODE_OPTIONS);
  const needsLoader = /\.[cm]?tsx?$/.test(file) && picked.length === 0 && findInstalled(project, file, "tsx");
  const options = needsLoader ? ["--import=tsx"] : picked;
  const isNodeTest = imports(content, "node:test");
  // A test that fails often leaves its server open.
  const reporting = isNodeTest ? ["--test-reporter=tap", ...(node.canForceExit ? ["--test-force-exit"] : [])] : [];
  const path = pathFrom(folder, file);
  return {
    folder,
    command: ["node", ...options, ...(isNodeTest ? ["--test"] : []), path],
    // Not with `--test`, which reports a file that runs no test as a test that passed.
    launch: () => ({ command: [node.path, ...options, ...reporting, path] }),
    read: ({ code, output }) =>
      isNodeTest || /^TAP version/m.test(output) ? readTap(output) : readScript(code, output, hasLoaded(path, output)),
  };
}

async function runnerFor(project: Project, node: Node, test: TestFile): Promise<Runner | Problem> {
  const name = (await frameworkOf(project, test)) ?? "";
  const framework = FRAMEWORKS[name];
  if (!framework) return nodeRunner(project, node, test);
  const program = findInstalled(project, test.file, `.bin/${name}`);
  if (!program) return { problem: `${name} is not installed.` };
  const folder = await folderOf(project, test.file, name);
  // The model's paths start at the root.
  const local = test.command.map((word) =>
    folder ? word.replace(new RegExp(`(?<=^|=)${folder.replace(/\W/g, "\\$&")}/`), "") : word,
  );
  const args = [...framework.args, pathFrom(folder, test.file), ...pickOptions(local, framework.options)];
  const usesModules = name === "jest" && (await scriptsIn(project, folder)).includes("--experimental-vm-modules");
  return {
    folder,
    command: ["npx", name, ...args],
    launch: ({ root, report }) => ({
      command: [join(root, program), ...args, ...framework.reporting(report)],
      env: usesModules ? { NODE_OPTIONS: "--experimental-vm-modules" } : {},
    }),
    read: framework.read,
  };
}

export const JAVASCRIPT: Language = {
  source: /\.[cm]?[jt]sx?$/,
  test: /((^|[/._-])(test|spec|proof)([._-][^/]*)?|(^|\/)(tests?|__tests__|spec)\/.*)(?<!\.d|\.tst|-d|\.config|[/.]setup)\.[cm]?[jt]sx?$/,
  example: "name.test.js",
  manifests: ["package.json"],
  asComment: asBlockComment,
  emptyFile: "",
  async open(project, file) {
    const [path, version = ""] = await askProgram(
      project.env,
      "node",
      "-p",
      "process.execPath + '\\n' + process.versions.node",
    );
    if (!path) return { problem: "`node` is not on the PATH." };
    const node = {
      path,
      canForceExit: version.localeCompare("20.14", "en", { numeric: true }) >= 0 && !version.startsWith("21."),
    };
    const manifests = [...project.paths].filter((path) => posix.basename(path) === "package.json");
    const folders = unique(["node_modules", ...manifests.map((path) => posix.join(path, "../node_modules"))]);
    const packages: string[] = [];
    for (const folder of folders) if (await project.isInstalled(folder)) packages.push(folder);
    const installed = [...Object.keys(FRAMEWORKS), "tap", "tape", "tsx"].filter((name) =>
      findInstalled(project, file, name),
    );
    return {
      program: path,
      readable: installationOf(path, project.env),
      packages,
      note: `Node.js ${version}. Installed: ${["node:test", ...installed].join(", ")}.`,
      runnerFor: (test) => runnerFor(project, node, test),
    };
  },
};
