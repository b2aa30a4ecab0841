import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { QuorumError } from "../../../base/errors.ts";
import { hasFix } from "../../../finding/proof.ts";
import { dismissFindings } from "../../../flows/local/dismiss.ts";
import { fixWorkTree, previewFixes } from "../../../flows/local/fix/fix-work-tree.ts";
import { loadDismissals } from "../../../flows/local/store/dismissals.ts";
import { loadLastReview, type SavedFinding } from "../../../flows/local/store/last-review.ts";
import type { Repository } from "../../../git/repository.ts";
import { withoutLogCommands } from "../../../render/log-text.ts";
import { paint } from "../../../render/terminal/screen.ts";
import { renderTerminalFindings } from "../../../render/terminal/terminal-report.ts";
import { describeFix } from "../terminal/fix-results.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";
import { writeResult } from "../terminal/output.ts";
import { fullView } from "./show.ts";

type Choice = "apply" | "skip" | "dismiss" | "ask" | "quit";
type Decision = "applied" | "skipped" | "dismissed" | "quit";
/** Undefined at the end of input. */
type Prompt = (text: string) => Promise<string | undefined>;
type Walk = Readonly<{ repo: Repository; prompt: Prompt; typed: AsyncIterable<string>; runId: string }>;

const WORDS: Readonly<Record<Choice, readonly string[]>> = {
  apply: ["a", "apply", "y", "yes"],
  skip: ["s", "skip", "n", "no", ""],
  dismiss: ["d", "dismiss"],
  ask: ["?", "k", "ask"],
  quit: ["q", "quit"],
};

/** Goes through the open findings of the last review, one at a time. Each decision takes effect at once. */
export async function walkFindings(repo: Repository): Promise<void> {
  const [review, dismissed] = await Promise.all([loadLastReview(repo), loadDismissals(repo, tellLine)]);
  const open = review.findings.filter(({ id }) => !dismissed.some((entry) => entry.id === id));
  if (open.length === 0) return writeLines(["The last review has no open finding."]);

  // Not in raw mode, so that Ctrl-C stays the usual signal.
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  async function prompt(text: string): Promise<string | undefined> {
    process.stdout.write(text);
    const { value, done } = await lines.next();
    if (done) process.stdout.write("\n");
    return done ? undefined : value.trim();
  }
  // Without a `return`, so that a loop which leaves early does not close the input.
  const typed = { [Symbol.asyncIterator]: () => ({ next: () => lines.next() }) };
  const walk: Walk = { repo, prompt, typed, runId: randomUUID() };
  const decisions: Decision[] = [];
  try {
    for (const [index, finding] of open.entries()) {
      const decision = await decide(walk, finding, `[${index + 1}/${open.length}]`);
      if (decision === "quit") break;
      decisions.push(decision);
      await writeLines([""]);
    }
  } finally {
    input.close();
  }
  await writeLines(sumUp(decisions, open.length));
}

async function decide(walk: Walk, finding: SavedFinding, position: string): Promise<Decision> {
  const { repo, prompt } = walk;
  const [preview] = hasFix(finding) ? (await previewFixes(repo, [finding.id], () => {})).results : [];
  if (preview?.state === "already-fixed") {
    await writeLines(describeFix(preview, repo.prefix));
    return "applied";
  }
  const view = { ...fullView(repo), hints: false };
  await writeResult(`${withoutLogCommands(renderTerminalFindings([finding], view))}\n\n`);
  if (preview?.state === "refused") tellLine(`Its fix cannot be applied, because ${preview.reason}.`);
  const canApply = preview?.state === "fixed";
  const menu = `${position} ${canApply ? "(a)pply, " : ""}(s)kip, (d)ismiss, as(k), (q)uit [s]: `;
  for (;;) {
    const word = (await prompt(paint(view, "bold", menu)))?.toLowerCase() ?? "quit";
    const choice = (Object.keys(WORDS) as Choice[]).find((key) => WORDS[key].includes(word));
    if (choice === "apply" && !canApply) tellLine("This finding has no fix to apply.");
    else if (choice) {
      const decision = await act(walk, finding, choice).catch(tellIfExpected);
      if (decision) return decision;
    }
  }
}

/** Undefined where the finding still waits for a decision. */
async function act(
  { repo, prompt, typed, runId }: Walk,
  finding: SavedFinding,
  choice: Choice,
): Promise<Decision | undefined> {
  const ids = [finding.id];
  switch (choice) {
    case "skip":
      return "skipped";
    case "quit":
      return "quit";
    case "apply": {
      const results = await fixWorkTree(repo, ids, () => {}, { runId });
      await writeLines(results.flatMap((result) => describeFix(result, repo.prefix)));
      return results.some(({ state }) => state === "refused") ? undefined : "applied";
    }
    case "dismiss": {
      const reason = await prompt("Why? (optional): ");
      if (reason === undefined) return "quit";
      const { stillBlocks } = await dismissFindings(repo, ids, reason);
      const gate = stillBlocks ? " Without a reason, the commit gate still blocks on it." : "";
      await writeLines([`Dismissed.${gate} To take that back: quorum dismiss --undo ${finding.id}`]);
      return "dismissed";
    }
    case "ask": {
      const question = await prompt("Your question: ");
      if (question) await (await import("./ask.ts")).runAsk(finding.id, question, {}, typed);
      await writeLines([""]);
      return undefined;
    }
  }
}

/** A missing model, say, must not end the walk. */
function tellIfExpected(error: unknown): undefined {
  if (!(error instanceof QuorumError)) throw error;
  tellLine(error.message);
}

function sumUp(decisions: readonly Decision[], total: number): string[] {
  const count = (wanted: Decision): number => decisions.filter((decision) => decision === wanted).length;
  const [applied, dismissed] = [count("applied"), count("dismissed")];
  return [
    `${applied} fixed, ${dismissed} dismissed, ${total - applied - dismissed} left open.`,
    ...(applied > 0
      ? ["Nothing was staged. Run the review again to check the fixes.", "`quorum fix --undo` takes them back."]
      : []),
  ];
}
