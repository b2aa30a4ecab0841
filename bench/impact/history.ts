// Runs the call graph on a project's latest commits. Where their builds passed, each certain break is a false alarm.
import { openProject, usage } from "./project.ts";

const [repository, count = "100", ...extensions] = process.argv.slice(2);
if (!repository) usage("history.ts REPOSITORY [COMMITS [EXTENSION...]]");

const project = openProject(repository);
const code = (extensions.length > 0 ? extensions : ["ts", "tsx", "js", "py"]).map((extension) => `*.${extension}`);
const log = project.git(
  "log",
  "--first-parent",
  "--diff-filter=MDR",
  "--format=%H",
  `--max-count=${count}`,
  "--",
  ...code,
);
const runs = [];
for (const commit of log.split("\n")) {
  const run = await project
    .impact("--commit", commit)
    .catch(({ message }) => console.log(`${commit} failed: ${message}`));
  for (const { file, line, title } of run?.breaks ?? []) console.log(`${commit} ${file}:${line} ${title}`);
  if (run) runs.push({ ...run, commit });
}
const symbols = runs.flatMap((run) => run.symbols);
const spread = (figure: string) => {
  const sorted = runs.map((run) => run[figure]).sort((a, b) => a - b);
  return [0.5, 0.9, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]).join(" / ");
};
const countChanges = (kind: string) => symbols.filter(({ change }) => change === kind).length;
console.log(
  `${runs.length} commits, ${countChanges("signature")} changed signatures, ${countChanges("removed")} removed definitions`,
);
console.log(`${runs.flatMap((run) => run.breaks).length} alarms`);
console.log(`most memory: ${runs.reduce((a, b) => (b.megabytes > a.megabytes ? b : a)).commit}`);
console.log(`median / 90th / most: ${spread("ms")} ms, ${spread("cpuMs")} ms of processor, ${spread("megabytes")} MB`);
