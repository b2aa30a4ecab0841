import { type Command, Option } from "commander";
import { QuorumError } from "../../../base/errors.ts";
import {
  addDismissals,
  type Dismissal,
  loadDismissals,
  removeDismissals,
} from "../../../flows/local/store/dismissals.ts";
import { findByIds } from "../../../flows/local/store/find-by-id.ts";
import { findInReview, loadLastReview } from "../../../flows/local/store/last-review.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { nameFinding } from "../../../render/terminal/paths.ts";
import { writeLines } from "../terminal/lines.ts";

type Flags = Readonly<{ reason?: string; list?: boolean; undo?: boolean }>;

export function addDismissCommand(program: Command): void {
  program
    .command("dismiss")
    .description("Record a finding of the last review as unwanted, so that it stays away")
    .argument("[ids...]", "findings, by id or the start of one")
    .option("--reason <text>", "why it is unwanted")
    .addOption(new Option("--undo", "let dismissed findings show again").conflicts("reason"))
    .addOption(new Option("--list", "show what is dismissed").conflicts(["reason", "undo"]))
    .action(async (ids: readonly string[], flags: Flags) => {
      if (Boolean(flags.list) === ids.length > 0) {
        throw new QuorumError("`quorum dismiss` takes either ids or --list.", "A finding's id is in the review.");
      }
      const repo = await openRepository(process.cwd(), process.env);
      if (flags.list) await list(repo);
      else if (flags.undo) await undo(repo, ids);
      else await dismiss(repo, ids, flags.reason?.trim() || null);
    });
}

const nameDismissal = (repo: Repository, entry: Dismissal): string =>
  nameFinding(repo.prefix, { ...entry, line: null });

async function dismiss(repo: Repository, ids: readonly string[], reason: string | null): Promise<void> {
  const review = await loadLastReview(repo);
  const findings = findInReview(review, ids);
  await addDismissals(repo, findings, { reason, door: review.door });
  await writeLines([
    ...findings.map((finding) => `Dismissed: ${nameFinding(repo.prefix, finding)}`),
    ...(review.door === "gate" && !reason ? ["The commit gate still blocks on it: repeat this with --reason."] : []),
    `To take that back: quorum dismiss --undo ${findings.map(({ id }) => id).join(" ")}`,
  ]);
}

async function undo(repo: Repository, ids: readonly string[]): Promise<void> {
  const where = { among: "among the dismissed ones", nextStep: "See them with `quorum dismiss --list`." };
  const entries = findByIds(await loadDismissals(repo), ids, where);
  await removeDismissals(repo, entries);
  await writeLines(entries.map((entry) => `No longer dismissed: ${nameDismissal(repo, entry)}`));
}

async function list(repo: Repository): Promise<void> {
  const lines = (await loadDismissals(repo)).flatMap((entry) => [
    nameDismissal(repo, entry),
    `  dismissed on ${entry.dismissedAt.slice(0, 10)}${entry.reason ? `: ${entry.reason}` : ""}`,
  ]);
  await writeLines(lines.length > 0 ? lines : ["Nothing is dismissed in this repository."]);
}
