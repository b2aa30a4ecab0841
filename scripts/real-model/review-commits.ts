import { collapseSpaces, shorten, splitLines } from "../../src/base/text/text.ts";
import type { Report } from "../../src/finding/report.ts";
import type { Sandbox } from "../../test/support/sandbox.ts";
import { stageOf } from "../../test/support/scripted-model.ts";
import { type Exchange, listenIn } from "./listen-in.ts";

const MAX_CHANGED_LINES = 30;

type Heard = { isWhole: boolean; text: string };

function heardIn({ request, messages }: Exchange): Heard[] {
  const choices = messages.flatMap((message) => message.choices?.[0] ?? []);
  if (choices.length === 0 || stageOf(request) !== "review") return [];
  const text = choices.map(({ delta, message }) => (delta ?? message)?.content ?? "").join("");
  return [{ isWhole: choices.some((choice) => choice.finish_reason === "stop"), text }];
}

function smallCommits(box: Sandbox, repository: string, count: number): string[] {
  box.git("fetch", "-q", "--depth", "200", repository, "HEAD");
  const changedLines = (sha: string) =>
    splitLines(box.git("show", "--numstat", "--format=", sha, "--", ".", ":!*.md", ":!*.rst", ":!*lock*", ":!.*"))
      .flatMap((line) => line.split("\t", 2))
      .reduce((total, lines) => total + Number(lines), 0);
  return splitLines(box.git("rev-list", "--min-parents=1", "--max-parents=1", "--max-count=150", "FETCH_HEAD"))
    .filter((sha) => changedLines(sha) > 0 && changedLines(sha) <= MAX_CHANGED_LINES)
    .slice(0, count);
}

/** What is wrong with a report, judged from git and the model's own words. */
function faultsOf(box: Sandbox, sha: string, code: number | null, report: Report, heard: Heard[]): string[] {
  const changed = box.git("diff", "--name-only", "-z", `${sha}^`, sha).split("\0").filter(Boolean);
  const listed = [...report.coverage.reviewed, ...report.coverage.notReviewed.map(({ file }) => file)];
  const versionsOf = (file: string) =>
    [sha, `${sha}^`].filter((at) => box.git("ls-tree", at, "--", file)).map((at) => box.git("show", `${at}:${file}`));
  const isGrounded = ({ file, line, quote }: Report["findings"][number]) =>
    versionsOf(file ?? "").some(
      (text) => (line ?? 0) <= splitLines(text).length && collapseSpaces(text).includes(collapseSpaces(quote ?? "")),
    );
  const isAnswer = ({ isWhole, text }: Heard) => isWhole && /[{[]/.test(text);
  return [
    ...changed.filter((file) => !listed.includes(file)).map((file) => `${file} is not accounted for`),
    ...report.findings.filter((finding) => !isGrounded(finding)).map(({ title }) => `"${title}" is not grounded`),
    ...(report.status === "reviewed" && !heard.some(isAnswer) ? ["reviewed, though the model gave no answer"] : []),
    ...(report.status === "failed" && (code !== 3 || !report.reviewers[0]?.reason) ? ["failed without saying so"] : []),
  ];
}

/** Reviews a repository's latest small commits, prints how each ended, and returns whether all ended honestly. */
export async function reviewCommits(
  box: Sandbox,
  modelUrl: string,
  repository: string,
  count: number,
  flags: string[],
) {
  const heard: Heard[] = [];
  const listener = await listenIn(modelUrl, (exchange) => heard.push(...heardIn(exchange)));
  const env = { OPENAI_COMPATIBLE_BASE_URL: `${listener.url}/v1` };
  const tally = { commits: 0, reviewed: 0, failed: 0, grounded: 0, dropped: 0, dishonest: 0 };
  for (const sha of smallCommits(box, repository, count)) {
    heard.length = 0;
    const { code, report } = await box.report(["--commit", sha, ...flags], { env });
    const faults = faultsOf(box, sha, code, report, heard);
    console.log(`${sha.slice(0, 8)} ${report.status}, exit ${code}. ${report.reviewers[0]?.reason ?? ""}`);
    for (const { text } of heard) console.log(`  said: ${shorten(collapseSpaces(text), 200)}`);
    for (const { file, line, title } of report.findings) console.log(`  grounded: ${file}:${line} ${title}`);
    for (const { title, reason } of report.dropped) console.log(`  dropped: ${title} (${reason})`);
    for (const fault of faults) console.log(`  DISHONEST: ${fault}`);
    tally.commits++;
    tally.reviewed += Number(report.status === "reviewed" || report.status === "partial");
    tally.failed += Number(report.status === "failed");
    tally.grounded += report.findings.length;
    tally.dropped += report.dropped.length;
    tally.dishonest += Number(faults.length > 0);
  }
  listener.close();
  console.table([tally]);
  return tally.reviewed + tally.failed > 0 && tally.dishonest === 0;
}
