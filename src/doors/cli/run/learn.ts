import { QuorumError } from "../../../base/errors.ts";
import { countOf, oneLine, splitLines } from "../../../base/text/text.ts";
import { learn } from "../../../flows/learn/learn.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";
import { EXIT, isInteractive } from "../terminal/output.ts";

/** One page on every host. */
const MOST_PULLS = 50;

export async function runLearn(count: string, given: object): Promise<void> {
  const pulls = Number(/^\d+$/.exec(count.trim())?.[0]);
  if (!(pulls <= MOST_PULLS))
    throw new QuorumError(`\`--pull-requests\` cannot be "${count}".`, `Give a number from 0 to ${MOST_PULLS}.`);
  const { lessons, pullsRead, rules, failure } = await learn({
    ...{ cwd: process.cwd(), env: process.env, given, pulls },
    confirm: isInteractive() ? askSeating : undefined,
    onNotice: (notice) => tellLine(`Note: ${notice}`),
  });
  const where = pullsRead > 0 ? `, here and on ${countOf(pullsRead, "pull request")}` : "";
  const read = `${countOf(lessons.length, "new dismissal")}${where}`;
  if (failure) {
    process.exitCode = EXIT.notReviewed;
    return tellLine(`No rule was written. ${failure}`);
  }
  if (lessons.length === 0) {
    return writeLines([
      `Nothing to learn: ${read}.`,
      'Rules come from false alarms that no rule was learned from yet: quorum dismiss ID --reason "why it is fine here"',
    ]);
  }
  if (!rules) {
    return writeLines([
      `A model would read ${read}:`,
      ...lessons.flatMap(({ finding, file, reason }) => [
        `${finding?.id}  ${file ?? ""}  ${finding?.title}`,
        `  ${oneLine(reason, 300) || "No reason was given."}`,
      ]),
    ]);
  }
  if (rules.length === 0)
    return writeLines([`No rule follows from ${read}. A reason teaches most if it states a fact about the project.`]);
  return writeLines([
    ...rules.flatMap(({ file, paths, text }) => [
      `${file} (${paths.join(", ") || "all files"})`,
      ...splitLines(text).map((line) => `  ${line}`),
      "",
    ]),
    `Wrote ${countOf(rules.length, "rule")} from ${read}. Read ${rules.length > 1 ? "each" : "it"}, then commit or delete it.`,
  ]);
}
