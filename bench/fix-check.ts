// How many real edits the check of fixes refuses. Usage: tsx bench/fix-check.ts SKIP COUNT REPOSITORY...
// A case is a file that a commit changed in one place, replacing 1 to 15 lines with 1 to 30.
import { execFileSync } from "node:child_process";
import { splitLines } from "../src/base/text/text.ts";
import "./support/import-as-text.ts";

const { checkFix } = await import("../src/code/fix/check-fix.ts");

const [skip = "0", count = "300", ...repositories] = process.argv.slice(2);

for (const repository of repositories) {
  const git = (...args: string[]): string =>
    execFileSync("git", ["-C", repository, ...args], { encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });
  const log = git("log", "--no-merges", `--skip=${skip}`, `-${count}`, "-p", "-U0", "--full-index", "--format=");
  const outcomes = new Map<string, number>();
  for (const diff of log.split(/^diff --git /m)) {
    const [head = "", hunk, another] = diff.split(/^@@ /m);
    const [, blob] = /^index (\w+)\.\.\w+ 100/m.exec(head) ?? [];
    const [, path] = /^\+\+\+ b\/(.*)/m.exec(head) ?? [];
    const [, line, length = "1"] = /^-(\d+)(?:,(\d+))?/.exec(hunk ?? "") ?? [];
    const after = splitLines(hunk ?? "").flatMap((text) => (text.startsWith("+") ? text.slice(1) : []));
    const fits = Number(length) >= 1 && Number(length) <= 15 && after.length >= 1 && after.length <= 30;
    if (!blob || !path || another || !fits) continue;
    const start = Number(line) - 1;
    const lines = splitLines(git("cat-file", "blob", blob));
    const flaw = await checkFix(path, lines, { start, end: start + Number(length), after });
    outcomes.set(flaw ?? "passed", (outcomes.get(flaw ?? "passed") ?? 0) + 1);
    if (flaw) console.error(`${flaw}: ${path}\n${hunk}`);
  }
  console.log(repository, Object.fromEntries(outcomes));
}
