import { countOf, decodeText, splitLines } from "../../../base/text/text.ts";
import { applyFixes, type Fix, REFUSALS } from "../../../code/fix/apply-fix.ts";
import { hasFix, isReproduced, otherEdits, testOf } from "../../../finding/proof.ts";
import { CHECKS, type Finding, votersOf } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import { lsTree } from "../../../git/entries.ts";
import { readBlobs } from "../../../git/read-tree.ts";
import type { Repository } from "../../../git/repository.ts";
import type { LeftOut } from "../../../hosts/github/fix-pull-request.ts";
import { followLines } from "../follow-lines.ts";

/** The tip of the base, and how it differs from the reviewed commit. */
export type Base = Readonly<{ repo: Repository; tip: string; diffs: readonly FileDiff[] }>;

export type PatchedFile = Readonly<{ path: string; mode: string; bytes: Buffer }>;
export type Patches = Readonly<{ files: readonly PatchedFile[]; fixed: Finding[]; leftOut: LeftOut[] }>;

type Draft = PatchedFile & Readonly<{ original: Buffer; fixes: readonly Fix[] }>;

/** Why the finding's fix is not trusted enough for a patch, if it is not. */
export function lacksBacking(finding: Finding, minReviewers: number): string | undefined {
  const sure = finding.sources.filter(({ reviewer, confidence }) => confidence === "high" && reviewer !== CHECKS);
  const votes = votersOf({ sources: sure }).length;
  if (!hasFix(finding)) return REFUSALS[finding.fixFlaw ?? "no-fix"];
  if (isReproduced(finding) && !testOf(finding)) return "a test reproduces it, and no fix was shown to work";
  if (votes >= minReviewers) return undefined;
  return `${countOf(votes, "reviewer")} found it with high confidence, and a patch needs ${minReviewers}`;
}

/** Patches the base's files in memory. Of two fixes that overlap, the first wins. */
export async function planPatches(base: Base, findings: readonly Finding[]): Promise<Patches> {
  let drafts = new Map<string, Draft>();
  const fixed: Finding[] = [];
  const leftOut: LeftOut[] = [];
  for (const finding of findings) {
    const patched = await addFinding(base, new Map(drafts), finding);
    if (typeof patched === "string") {
      leftOut.push({ finding, reason: patched });
    } else {
      drafts = patched;
      fixed.push(finding);
    }
  }
  return { files: [...drafts.values()], fixed, leftOut };
}

/** The drafts with all of the finding's fix and its test, or why a part of them cannot be added. */
async function addFinding(
  base: Base,
  drafts: Map<string, Draft>,
  finding: Finding,
): Promise<Map<string, Draft> | string> {
  const edits = otherEdits(finding).map((edit) => ({
    ...edit,
    endLine: edit.line + edit.quote.split("\n").length - 1,
  }));
  for (const edit of edits.length > 0 ? edits : [finding]) {
    const draft = await addPatch(base, drafts, edit);
    if (typeof draft === "string") return draft;
    drafts.set(draft.path, draft);
  }
  const test = testOf(finding);
  if (!test) return drafts;
  const [taken] = await lsTree(base.repo, base.tip, "--", `:(literal)${test.file}`);
  if (taken || drafts.has(test.file)) return "the path of its test is taken";
  const bytes = Buffer.from(test.content);
  return drafts.set(test.file, { path: test.file, mode: "100644", bytes, original: bytes, fixes: [] });
}

/** The edit's file with the edit added, or why it cannot be. */
async function addPatch(
  base: Base,
  drafts: ReadonlyMap<string, Draft>,
  { file, line, endLine, quote, fix }: Pick<Finding, "file" | "line" | "endLine" | "quote" | "fix">,
): Promise<Draft | string> {
  const [place, another] = file && line ? followLines({ file, line, endLine }, base.diffs) : [];
  if (!place) return REFUSALS.gone;
  if (another) return REFUSALS.ambiguous;
  if (/^\.github\/workflows\//i.test(place.file)) return "workflow files are never patched";
  const draft = drafts.get(place.file) ?? (await openDraft(base, place.file));
  if (!draft) return "it is not a regular file";

  const fixes = [...draft.fixes, { line: place.line, quote, fix }];
  const { bytes, outcomes } = await applyFixes(place.file, draft.original, fixes);
  const outcome = outcomes.at(-1) ?? "no-fix";
  if (outcome !== "applied") return REFUSALS[outcome];
  // If the lines were re-indented, what matched is a copy of them.
  const before = decodeText(draft.original);
  const fromPlace = `${splitLines(before)
    .slice(place.line - 1)
    .join("\n")}\n`;
  if (!fromPlace.startsWith(`${quote}\n`)) return REFUSALS.gone;
  return { ...draft, bytes, fixes };
}

async function openDraft({ repo, tip }: Base, path: string): Promise<Draft | undefined> {
  const [entry] = await lsTree(repo, tip, "--", `:(literal)${path}`);
  const [original] = entry?.mode.startsWith("100") ? await readBlobs(repo, [entry.blob]) : [];
  return entry && original && { path, mode: entry.mode, original, bytes: original, fixes: [] };
}
