// A one-function change in a repository of many files, against the `git grep` for the function's name.
import { execFileSync } from "node:child_process";
import { openProject } from "./project.ts";

const FILES = Number(process.argv[2] ?? 50_000);
const RUNS = 5;

const project = openProject();
const filler = (file: number) =>
  Array.from(
    { length: 30 },
    (_, index) => `export function f${file}x${index}(a: number) {\n  return a * ${index};\n}\n`,
  ).join("");
const entry = (path: string, text: string) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
const commit = (entries: string[]) =>
  `commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n${entries.join("")}`;
const target = (value: number) => entry("src/target.ts", `export function needle() {\n  return ${value};\n}\n`);
const files = Array.from({ length: FILES }, (_, index) =>
  entry(
    `src/part${index % 500}/file${index}.ts`,
    index % 5000 ? filler(index) : 'import { needle } from "../target";\nneedle();\n',
  ),
);
execFileSync("git", ["fast-import", "--quiet"], {
  cwd: project.root,
  env: project.env,
  input: commit([...files, target(1)]) + commit([target(2)]),
});

const [greps, impacts] = [[], []];
for (let run = 0; run < RUNS; run++) {
  const start = performance.now();
  project.git("grep", "-l", "-w", "needle", "HEAD");
  greps.push(Math.round(performance.now() - start));
  impacts.push(await project.impact("--commit", "HEAD"));
}
const median = (numbers: number[]) => numbers.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
console.log(`${FILES} files, ${impacts[0].symbols[0].callers.length} callers`);
console.log(
  `git grep: ${median(greps)} ms; quorum impact: ${median(impacts.map(({ ms }) => ms))} ms, ${impacts[0].megabytes} MB`,
);
