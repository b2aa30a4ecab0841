import { uniqueBy } from "../../base/collections.ts";
import { QuorumError } from "../../base/errors.ts";
import { MASK } from "../../base/secrets/mask.ts";
import { createMasker } from "../../base/secrets/masker.ts";
import { printable } from "../../base/text/printable.ts";
import { collapseSpaces, decodeText, formatNumber, oneLine, shorten } from "../../base/text/text.ts";
import { TEAM_FILE, type TeamDismissal } from "../../finding/dismissals/team-dismissal.ts";
import { isSecret } from "../../finding/identity/identity.ts";
import { tryGit } from "../../git/git.ts";
import { readFiles } from "../../git/read-tree.ts";
import type { Repository } from "../../git/repository.ts";
import { readWorkFile } from "./fix/work-file.ts";
import { type Dismissal, loadDismissals } from "./store/dismissals.ts";
import { findByIds } from "./store/find-by-id.ts";
import { loadLastReview, type SavedFinding } from "./store/last-review.ts";
import { changeTeamDismissals, loadTeamDismissals } from "./store/team-dismissals.ts";

const LONGEST_REASON = 1000;
const LONGEST_TEXT = 500;
const SHORTEST_SECRET = 4;

type Hide = (text: string) => Promise<string>;

/** Hides secrets, among them those of the finding's file, which a reason may repeat with nothing to give them away. */
async function hiderFor(repo: Repository, tree: string, file: string | null): Promise<Hide> {
  const masker = createMasker(repo.env);
  const path = file ?? "";
  const onDisk = await readWorkFile(repo, path);
  const versions = [
    ...("bytes" in onDisk ? [decodeText(onDisk.bytes)] : []),
    (await tryGit(repo, ["cat-file", "blob", `:0:${path}`])) ?? "",
    ...(await readFiles(repo, tree, [path]).catch(() => new Map<string, string>())).values(),
  ];
  const secrets = await Promise.all(versions.map((text) => masker.scan(text, path)));
  const values = secrets
    .flat()
    .map(({ value }) => value)
    .filter((value) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return async (text) => values.reduce((rest, value) => rest.replaceAll(value, MASK), await masker.mask(text));
}

async function entryOf(finding: SavedFinding | Dismissal, reason: string, hide: Hide): Promise<TeamDismissal> {
  const { id, file, line, endLine, alsoAt, severity, deleted, mark, quote, fix, english } = finding;
  const prose = async (text: string, length = LONGEST_TEXT): Promise<string> =>
    printable(oneLine(await hide(text), length));
  const entry = {
    ...{ id, file, title: await prose(finding.title), reason: await prose(reason, LONGEST_REASON) },
    ...(finding.support === "checked" && { isChecked: true }),
  };
  const dismissedAt = new Date().toISOString();
  // A secret is known again by its id alone. The hash of its line would let a weak one be guessed.
  const holdsSecret = "category" in finding ? isSecret(finding) : entry.isChecked && (quote ?? MASK).includes(MASK);
  if (holdsSecret) return { ...entry, quote: null, description: "", dismissedAt };
  return {
    ...entry,
    quote: quote && shorten(await hide(quote), LONGEST_TEXT),
    description: await prose(finding.description),
    ...{ line, endLine, alsoAt, severity, deleted, mark },
    fix: fix && Math.max(fix.length, quote?.length ?? 0) <= LONGEST_TEXT ? await hide(fix) : null,
    ...(english && { english: { title: await prose(english.title), description: await prose(english.description) } }),
    dismissedAt,
  };
}

/** Writes findings of the last review, or local dismissals, to the team's file. `isIgnored`: git would not add that file. */
export async function dismissForTeam(
  repo: Repository,
  ids: readonly string[],
  reason = "",
): Promise<Readonly<{ entries: readonly TeamDismissal[]; isIgnored: boolean }>> {
  const { length } = collapseSpaces(reason);
  if (length === 0)
    throw new QuorumError("A dismissal for the team needs a reason.", 'Add --reason "why it is fine here".');
  if (length > LONGEST_REASON) {
    throw new QuorumError(
      `The reason is over ${formatNumber(LONGEST_REASON)} characters.`,
      "Shorten it, or write it as a rule in .quorum/rules/.",
    );
  }
  const [review, own] = await Promise.all([loadLastReview(repo), loadDismissals(repo, () => {})]);
  const findings = findByIds(
    uniqueBy([...review.findings, ...own], ({ id }) => id),
    ids,
    {
      among: "in the last review, or among this clone's dismissals",
      nextStep: "`quorum show` and `quorum dismiss --list` give the ids.",
    },
  );
  const entries: TeamDismissal[] = [];
  for (const finding of findings)
    entries.push(await entryOf(finding, reason, await hiderFor(repo, review.change?.after ?? "HEAD", finding.file)));
  await changeTeamDismissals(repo, { add: entries });
  return { entries, isIgnored: (await tryGit(repo, ["check-ignore", TEAM_FILE])) !== undefined };
}

export async function undoForTeam(repo: Repository, ids: readonly string[]): Promise<TeamDismissal[]> {
  const where = { among: `in ${TEAM_FILE}`, nextStep: "See its entries with `quorum dismiss --list`." };
  const entries = findByIds(await loadTeamDismissals(repo), ids, where);
  await changeTeamDismissals(repo, { remove: entries.map(({ id }) => id) });
  return entries;
}
