import { join, posix } from "node:path";
import { groupBy } from "../../../base/collections.ts";
import { parseJson } from "../../../base/text/json.ts";
import { installationOf } from "../../sandbox/installations.ts";
import { askProgram } from "./ask-program.ts";
import { asBlockComment, type Language, nearestWith, pathFrom, pickOptions, type TestCase } from "./language.ts";

type TestEvent = Readonly<{ Action?: string; Test?: string; Output?: string }>;

const STATUSES: Readonly<Record<string, TestCase["status"]>> = { pass: "passed", fail: "failed", skip: "skipped" };

const eventsIn = (output: string): TestEvent[] => output.split("\n").map((line) => Object(parseJson(line)));

/** A test that has no end brought its process down, as a stack overflow does. */
const readEvents = (output: string): TestCase[] =>
  [...groupBy(eventsIn(output), ({ Test }) => Test)].flatMap(([name, events]) => {
    const status = events.map(({ Action = "" }) => STATUSES[Action]).findLast(Boolean) ?? "failed";
    const message = events.flatMap(({ Output = "" }) => (/^\s*(===|---) /.test(Output) ? [] : Output)).join("");
    return name ? { name, status, message } : [];
  });

export const GO: Language = {
  source: /\.go$/,
  test: /_test\.go$/,
  example: "name_test.go",
  manifests: ["go.mod"],
  asComment: asBlockComment,
  emptyFile: "//go:build ignore\n\npackage ignored\n",
  async open(project) {
    const [root, modules = "", version] = await askProgram(
      { ...project.env, GOTOOLCHAIN: "local" },
      ...(["go", "env", "GOROOT", "GOMODCACHE", "GOVERSION"] as const),
    );
    if (!root) return { problem: "`go` is not on the PATH." };
    const program = join(root, "bin/go");
    return {
      program,
      readable: [root, modules, ...installationOf(program, project.env)],
      packages: [],
      needsCache: true,
      note: `${version}. Only the \`Test\` functions of your file run, but its names must not clash with its package's.`,
      async runnerFor({ file, content, command }, isNeighbour) {
        const folder = nearestWith(project, file, ["go.mod"]) ?? "";
        const names = [...content.matchAll(/^func (Test\w*)\(\w+ \*testing\.T\)/gm)].map(([, name]) => name);
        if (names.length === 0 && !isNeighbour) return { problem: "The file has no `Test` function." };
        const args = [
          ...pickOptions(command, { alone: /^-race$/, withValue: /^-tags$/ }),
          ...(isNeighbour ? [] : ["-run", `^(${names.join("|")})$`]),
          `./${posix.dirname(pathFrom(folder, file))}`.replace(/^\.\/\.$/, "."),
        ];
        return {
          folder,
          command: ["go", "test", ...args],
          launch: ({ cache }) => ({
            command: [program, "test", "-json", "-count=1", "-vet=off", ...args],
            env: { GOROOT: root, GOMODCACHE: modules, GOCACHE: cache, GOPROXY: "off" },
          }),
          read: ({ output }) => readEvents(output),
          toText: (output) => output.replace(/^\{.*\n/gm, (line) => String(Object(parseJson(line)).Output ?? "")),
        };
      },
    };
  },
};
