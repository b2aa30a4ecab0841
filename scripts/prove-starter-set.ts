// Runs each starter case's test before and after its change. It must pass before, and fail after if and only if
// the case has a defect. Needs python3, gcc with its sanitizers, rustc and a JDK.
//   npx tsx scripts/prove-starter-set.ts [FILE_OR_FOLDER...]
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withScratchFolder } from "../src/base/files/scratch-folder.ts";
import type { InlineCase } from "../src/flows/eval/case-formats.ts";
import { readCases } from "../src/flows/eval/read-cases.ts";

type Toolchain = { build?: string[]; run: string[] };

/** By the name of the test's file. */
const TOOLCHAINS: Record<string, Toolchain> = {
  "test.mjs": { run: [process.execPath, "test.mjs"] },
  "test.ts": { run: [process.execPath, "--import", import.meta.resolve("tsx"), "test.ts"] },
  "test.py": { run: ["python3", "-B", "test.py"] },
  "test.c": { build: ["gcc", "-fsanitize=address,undefined", "-o", "test", "test.c"], run: ["./test"] },
  "test.rs": { build: ["rustc", "--edition=2021", "-o", "test", "test.rs"], run: ["./test"] },
  "Test.java": { build: ["javac", "-d", ".", "-sourcepath", "src", "Test.java"], run: ["java", "-ea", "Test"] },
};

/** The test must fail by its own check: code that does not build or load proves nothing. */
const SHOWN = /Assertion|panicked|AddressSanitizer: heap/;

function run([program = "", ...args]: string[], cwd: string) {
  const { error, status, stderr } = spawnSync(program, args, { cwd, encoding: "utf8", timeout: 120_000 });
  if (error) throw new Error(`Cannot run ${program}: ${error.message}`);
  return { passed: status === 0, stderr };
}

function outcomeOf(files: Record<string, string | null>, { build, run: command }: Toolchain): Promise<string> {
  return withScratchFolder("proof", async (folder) => {
    for (const [name, text] of Object.entries(files)) {
      if (text === null) continue;
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const built = build && run(build, folder);
    if (built && !built.passed) return `does not build:\n${built.stderr}`;
    const { passed, stderr } = run(command, folder);
    if (passed) return "passes";
    return SHOWN.test(stderr) ? "fails" : `breaks:\n${stderr}`;
  });
}

async function prove({ id, before, after, test = {}, defects }: InlineCase): Promise<boolean> {
  const toolchain = TOOLCHAINS[Object.keys(test)[0] ?? ""];
  if (!toolchain) throw new Error(`${id} needs a test called one of ${Object.keys(TOOLCHAINS).join(", ")}.`);
  const first = await outcomeOf({ ...before, ...test }, toolchain);
  const second = await outcomeOf({ ...before, ...after, ...test }, toolchain);
  const holds = first === "passes" && second === (defects.length > 0 ? "fails" : "passes");
  console.log(
    `${holds ? "ok   " : "WRONG"} ${id} (${defects.length > 0 ? "defect" : "clean"}): ${first}, then ${second}`,
  );
  return holds;
}

const paths = process.argv.slice(2);
const cases = await readCases(paths.length > 0 ? paths : [join(import.meta.dirname, "../starter-set")]);
let proven = 0;
for (const entry of cases) if ("after" in entry && (await prove(entry))) proven++;
console.log(`${proven} of ${cases.length} cases are as their labels say.`);
process.exitCode = proven === cases.length ? 0 : 1;
