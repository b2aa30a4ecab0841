// Reviews the latest commits of real repositories with the bundled library and a scripted model. It lists the files
// skipped as needing no review and the findings of the secret and conflict checks, and counts the masked lines.
// Usage: npx tsx bench/real-history.ts COMMITS_EACH REPOSITORY...
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleCode } from "../scripts/bundle-code.ts";
import { MASK } from "../src/base/secrets/mask.ts";
import { startScriptedModel } from "../test/support/scripted-model.ts";
import { openHistory } from "./support/history.ts";

const [count, ...repositories] = process.argv.slice(2);
if (repositories.length === 0) throw new Error("Usage: real-history.ts COMMITS_EACH REPOSITORY...");
// A bundle of its own, so that several runs and the tests can go side by side.
const bundle = mkdtempSync(join(tmpdir(), "quorum-bundle-"));
await bundleCode(bundle);
const { review }: typeof import("../src/index.ts") = await import(pathToFileURL(join(bundle, "index.js")).href);
const model = await startScriptedModel(() => undefined);
const settings = { impact: false, plan: false, cache: false, maxDiffLines: 1_000_000 };

const rows = [];
for (const repository of repositories) {
  const { box, commits } = openHistory(repository, Number(count));
  const row = { project: basename(repository), head: commits[0].slice(0, 7), commits: commits.length };
  const counts = { files: 0, skipped: 0, unread: 0, findings: 0, linesSent: 0, linesMasked: 0 };
  const leftOut = new Map<string, Set<string>>();
  console.log(`\n# ${row.project}`);
  for (const commit of commits) {
    const { coverage, findings } = await review({
      ...settings,
      commit,
      cwd: box.root,
      env: { ...box.env, ...model.env },
    });
    for (const { file, reason, byDesign } of coverage.notReviewed) {
      const heading = `${byDesign ? "Skipped" : "Unread"}, ${reason.replace(/ from .*,/, "")}`;
      leftOut.set(heading, (leftOut.get(heading) ?? new Set<string>()).add(file));
      counts[byDesign ? "skipped" : "unread"]++;
    }
    for (const { file, line, category, title } of findings)
      console.log(`${commit.slice(0, 8)} ${file}:${line}: ${category}: ${title}`);
    // The added lines of a listing, and their context.
    const lines = model.calls.splice(0).flatMap(({ text }) => text.match(/^\d+[+|] .*/gm) ?? []);
    counts.files += coverage.reviewed.length + coverage.notReviewed.length;
    counts.findings += findings.length;
    counts.linesSent += lines.length;
    counts.linesMasked += lines.filter((line) => line.includes(MASK)).length;
  }
  for (const [heading, files] of leftOut) console.log(`${heading}: ${[...files].join(" ")}`);
  rows.push({ ...row, ...counts });
  box.remove();
}
model.close();
rmSync(bundle, { recursive: true });
console.table(rows);
