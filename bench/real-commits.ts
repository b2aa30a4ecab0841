// Reviews the latest commits of real repositories with a scripted model, and holds each report against git.
// Usage: npx tsx bench/real-commits.ts COMMITS_EACH REPOSITORY...
import bundleFirst from "../test/support/bundle-first.ts";
import { reply, startScriptedModel } from "../test/support/scripted-model.ts";
import { changedFiles, openHistory } from "./support/history.ts";

const [count, ...repositories] = process.argv.slice(2);
if (repositories.length === 0) throw new Error("Usage: real-commits.ts COMMITS_EACH REPOSITORY...");
await bundleFirst();

// It quotes one added line of each file under a wrong line number, which grounding must correct.
const claimsIn = (prompt: string) =>
  prompt
    .split(/^File: /m)
    .slice(1)
    .flatMap((listing) => {
      const file = listing.split("\n")[0].replace(/ \((new|deleted|renamed|mode|symbolic).*/, "");
      const quote = /^\d+\+ (.*\w{4}.*)$/m.exec(listing)?.[1];
      return quote && !quote.includes("[masked") ? { file, quote, line: 99_999, title: `A flaw in ${file}` } : [];
    });
const model = await startScriptedModel((call) => (call.stage === "review" ? reply(...claimsIn(call.text)) : undefined));

const faults: string[] = [];
const rows = [];
for (const repository of repositories) {
  const { box, commits } = openHistory(repository, Number(count));
  const row = { repository, commits: commits.length, files: 0, listed: 0, findings: 0, proven: 0, partial: 0 };
  for (const sha of commits) {
    const { report, code, stderr } = await box.report(["--commit", sha, "--fail-on", "never"], { env: model.env });
    const fault = (text: string) => faults.push(`${sha.slice(0, 8)}: ${text}`);
    const changed = changedFiles(box, sha).map((file) => file.path);
    const accounted = [...report.coverage.reviewed, ...report.coverage.notReviewed.map(({ file }) => file)];
    if (code !== 0) fault(`exit ${code}: ${stderr}`);
    if (changed.sort().join() !== accounted.sort().join()) fault("the report's files are not the commit's");
    for (const { file, reason } of report.dropped) fault(`a true quote of ${file} was dropped: ${reason}`);
    for (const { file, line, quote, support, title } of report.findings) {
      const actual = (await box.run("git", ["show", `${sha}:${file}`])).stdout.split("\n")[line - 1];
      if (support === "checked") console.log(`${sha.slice(0, 8)} ${file}:${line}: ${title}`);
      else if (!actual?.includes(quote.split("\n")[0])) fault(`${file}:${line} is not the quoted line`);
    }
    row.files += changed.length;
    row.listed += report.coverage.notReviewed.length;
    row.findings += report.findings.length;
    row.proven += report.findings.filter(({ support }) => support === "checked").length;
    row.partial += Number(report.status === "partial");
  }
  rows.push(row);
  box.remove();
}
model.close();
console.table(rows);
console.log(faults.length ? faults.join("\n") : "No crash, every file accounted for, every finding on its line.");
process.exitCode = faults.length ? 1 : 0;
