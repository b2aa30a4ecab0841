// Time, rounds and memory of a review, with a scripted model. Needs GNU time.
// Usage: npx tsx bench/speed.ts [panel] [own-time] [growth] [rules] [limits]
//        npx tsx bench/speed.ts start-up OTHER/quorum.cjs

import { randomBytes } from "node:crypto";
import { truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import bundleFirst from "../test/support/bundle-first.ts";
import { createSandbox, type Sandbox } from "../test/support/sandbox.ts";
import { type Call, reply, startScriptedModel } from "../test/support/scripted-model.ts";
import { measure, median, QUORUM, roundsOf } from "./support/measure.ts";
import { measureStartUp } from "./support/start-up.ts";

const RUNS = 5;
const START_UP_RUNS = 11;
const SECRET = `token = "${["ghp", "k3Jx9QmZ2vLw8RtYb5NcHd7FgS1aPe4UoI6q"].join("_")}"\n`;
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** TypeScript modules of five functions, each with a caller elsewhere. The change is 50 lines in each module. */
function project(modules: number) {
  const body = (name: string, verb: string) =>
    times(5, (step) => `  total += ${verb}(order.${name}Items[${step}], rate);\n`).join("");
  const module = (at: number, verb: string) =>
    times(
      5,
      (index) =>
        `export function price${at}x${index}(order: Order, rate: number): number {\n  let total = 0;\n${body(`part${at}x${index}`, verb)}  return total;\n}\n`,
    ).join("\n");
  const modulesWith = (verb: string) =>
    Object.fromEntries(times(modules, (at) => [`src/area${at % 7}/price${at}.ts`, module(at, verb)]));
  const callers = times(modules, (at) => [
    `src/use${at}.ts`,
    `import { price${at}x0 } from "./area${at % 7}/price${at}";\n\nshow(price${at}x0(order, 2));\n`,
  ]);
  const box = createSandbox({ ...modulesWith("gross"), ...Object.fromEntries(callers) });
  box.write(modulesWith("net"));
  return box;
}

const oneFindingAFunction = (call: Call) =>
  call.stage === "review"
    ? reply(
        ...[...call.text.matchAll(/^\d+\+ (.*part(\d+)x(\d)Items\[0.*)$/gm)].map(([, quote, at, index]) => ({
          file: `price${at}.ts`,
          quote,
          title: `Item ${index} loses its tax`,
        })),
      )
    : undefined;

async function review(box: Sandbox, delayMs: number, args: string[] = [], script?: typeof oneFindingAFunction) {
  const model = await startScriptedModel(script, delayMs);
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    model.calls.length = 0;
    box.forgetFindings();
    runs.push(await measure(box, [...QUORUM, "--no-cache", "--format", "json", ...args], { env: model.env }));
  }
  model.close();
  const { status, changedLines, findings } = JSON.parse(runs[0].stdout);
  if (status !== "reviewed") throw new Error(runs[0].stderr);
  return {
    lines: changedLines,
    findings: findings.length,
    calls: model.calls.length,
    ...(delayMs
      ? {
          rounds: roundsOf(
            model.calls.map((call) => call.at),
            delayMs,
          ),
        }
      : {}),
    ms: Math.round(median(runs.map((run) => run.ms))),
    peakMb: Math.round(Math.max(...runs.map((run) => run.peakMb))),
  };
}

const PARTS = {
  async panel() {
    const [small, large] = [project(1), project(90)];
    const four = ["a", "b", "c", "d"].flatMap((name) => ["--reviewer", `openai-compatible:${name}`]);
    const rows = {
      "one reviewer": await review(small, 2000),
      "four reviewers": await review(small, 2000, four),
      "lone findings": await review(small, 2000, [], oneFindingAFunction),
      "large, lone findings": await review(large, 2000, [], oneFindingAFunction),
    };
    console.table(rows);
    console.log(
      `Four reviewers take ${(rows["four reviewers"].ms / rows["one reviewer"].ms).toFixed(2)} times as long as one.`,
    );
    for (const box of [small, large]) box.remove();
  },

  async "own-time"() {
    const box = project(10);
    const row = await review(box, 5000);
    console.table({ "a 5 s model": { ...row, ownMs: row.ms - 5000 } });
    box.remove();
  },

  async growth() {
    const rows = [];
    for (const modules of [10, 100, 1000]) {
      const box = project(modules);
      rows.push({ files: modules, ...(await review(box, 0, ["--force"], oneFindingAFunction)) });
      box.remove();
    }
    console.table(rows);
  },

  /** The two projects take turns, so that other work on the machine slows both alike. */
  async rules() {
    const [bare, ruled] = [project(10), project(10)];
    const scopeOf = (at: number) => (at % 10 ? `src/area${at % 7}/**/*.{ts,v${at}}` : `**/*.{ts,v${at}}`);
    const rule = (at: number) => `---\npaths: ${scopeOf(at)}\nseverity: warning\n---\nRound price ${at} to cents.\n`;
    ruled.write(Object.fromEntries(times(200, (at) => [`.quorum/rules/${at}.md`, rule(at)])));
    ruled.git("add", ".quorum");
    ruled.git("commit", "-m", "Add rules");
    const model = await startScriptedModel();
    const cases = Object.entries({ "no rules": bare, "200 rules": ruled }).map(([name, box]) => ({
      name,
      box,
      runs: [],
    }));
    for (let run = 0; run < START_UP_RUNS; run++) {
      for (const { box, runs } of run % 2 ? cases : cases.toReversed())
        runs.push(await measure(box, [...QUORUM, "--no-cache", "--format", "json"], { env: model.env }));
    }
    model.close();
    console.table(
      cases.map(({ name, runs }) => ({
        name,
        sent: JSON.parse(runs[0].stdout).rules.length,
        ms: Math.round(median(runs.map((run) => run.ms))),
        cpuMs: Math.round(median(runs.map((run) => run.cpuMs))),
      })),
    );
    for (const { box } of cases) box.remove();
  },

  async limits() {
    const model = await startScriptedModel(() => "x".repeat(30e6));
    const hookInput = JSON.stringify({
      tool_name: "Bash",
      tool_input: { command: `git commit -m ${"x".repeat(30e6)}` },
    });
    const cases: Record<string, (box: Sandbox) => { args?: string[]; input?: string } | undefined> = {
      "30,000 files": (box) =>
        void box.write(
          Object.fromEntries(times(30_000, (at) => [`cache/${at % 100}/${at}`, at === 29_999 ? SECRET : `${at}`])),
        ),
      "a change of 900 MB": (box) => {
        box.write({ "dump.sql": "" });
        truncateSync(join(box.root, "dump.sql"), 900e6);
        return undefined;
      },
      "a file of 20 MB": (box) => void box.write({ "dump.sql": "insert into t values (1);\n".repeat(770_000) }),
      "a token at the end of 250 MB of text": (box) =>
        void box.write({
          "dump.sql": times(5_000_000, (at) => `insert into t values (${1e8 + at}, 'some name');\n`).join("") + SECRET,
        }),
      "a token beside a binary of 250 MB": (box) => void box.write({ "film.mp4": randomBytes(250e6), "a.ts": SECRET }),
      "a reply of 30 MB": (box) => void box.write({ "a.txt": "a\n" }),
      "hook input of 30 MB": () => ({ args: ["hook"], input: hookInput }),
    };
    const rows = {};
    for (const [name, prepare] of Object.entries(cases)) {
      const box = createSandbox({});
      const { args = [], input } = prepare(box) ?? {};
      const env = { ...model.env, NODE_OPTIONS: "--max-old-space-size=512" };
      const { code, stdout, stderr, ms, peakMb } = await measure(box, [...QUORUM, ...args], { env, input });
      const limit = /limit of [\d,]+\s\w+/.exec(stdout + stderr)?.[0];
      rows[name] = {
        code,
        ms: Math.round(ms),
        peakMb: Math.round(peakMb),
        says: limit,
        token: stdout.includes("Secret in"),
      };
      box.remove();
    }
    model.close();
    console.table(rows);
  },
};

/** The two bundles take turns, so that other work on the machine slows both alike. */
async function compareStartUp(other: string) {
  const box = project(1);
  const cases = [
    ["openai-compatible:one", 0],
    ["anthropic", 0],
    ["openai-compatible:one", 1000],
  ] as const;
  for (const [reviewer, delayMs] of cases) {
    const bundles = Object.entries({ this: QUORUM[1], other }).map(([name, path]) => ({ name, path, runs: [] }));
    for (let run = 0; run < START_UP_RUNS; run++) {
      for (const { path, runs } of run % 2 ? bundles : bundles.toReversed()) {
        runs.push(await measureStartUp(box, path, reviewer, delayMs));
      }
    }
    const medians = (runs: object[]) =>
      Object.fromEntries(Object.keys(runs[0]).map((key) => [key, Math.round(median(runs.map((run) => run[key])))]));
    console.log(`${reviewer}, answering after ${delayMs} ms`);
    console.table(Object.fromEntries(bundles.map(({ name, runs }) => [name, medians(runs)])));
  }
  box.remove();
}

const args = process.argv.slice(2);
if (args[0] === "start-up" && !args[1]) throw new Error("Name the quorum.cjs of the bundle to compare with.");
await bundleFirst();
if (args[0] === "start-up") await compareStartUp(resolve(args[1]));
else for (const name of args.length > 0 ? args : Object.keys(PARTS)) await PARTS[name]();
