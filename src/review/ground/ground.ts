import { unique } from "../../base/collections.ts";
import { type LineRange, widened } from "../../base/text/enclosing.ts";
import { findingOf } from "../../finding/finding.ts";
import type { Claim, DroppedFinding, Excerpt, Finding, Place, Source } from "../../finding/report.ts";
import { otherPlaces } from "../merge/join.ts";
import type { ReplyClaim } from "../reply/read-claim.ts";
import type { Session } from "../session.ts";
import { linesIn, type ShownFile } from "../source/hunks.ts";
import { anchorQuote } from "./anchor.ts";
import { fitFix } from "./fit-fix.ts";
import { nearestLine } from "./nearest-line.ts";
import { type NamedFile, resolveFiles } from "./resolve-path.ts";

/** What one valid reply claimed. */
export type ReviewerClaims = Readonly<{
  reviewer: string;
  claims: readonly Readonly<{ claim: ReplyClaim; lens: string }>[];
  malformed: readonly string[];
}>;

const REASONS = {
  invented: "its file does not exist, and no changed file holds its quote",
  excluded: "its file is excluded by the settings",
};

export type KeptAndDropped = Readonly<{ findings: readonly Finding[]; dropped: readonly DroppedFinding[] }>;

const EXCERPT_CONTEXT = 2;
const LONGEST_UNQUOTED = 30;
/** A shorter quote may stand in another file by chance. */
const SHORTEST_TELLING_QUOTE = 16;

function excerptOf(file: ShownFile, range: LineRange): Excerpt | null {
  const around = widened(range, EXCERPT_CONTEXT);
  return file.newLines.length ? { firstLine: Math.max(1, around.line), lines: linesIn(file.newLines, around) } : null;
}

/** A claim with who made it. */
type Attributed = Claim & Pick<Source, "reviewer" | "lens">;

const attributedFinding = (claim: Attributed): Finding => findingOf(claim, claim.reviewer, claim.lens);

/** A claim as a finding on these lines of the file, with the file's own text as its quote. */
export function findingAt(claim: Attributed, file: ShownFile | undefined, range: LineRange): Finding {
  const place = { line: range.line, endLine: range.endLine > range.line ? range.endLine : null };
  if (!file) return attributedFinding({ ...claim, ...place });
  const quote = linesIn(file.newLines, range).join("\n");
  return {
    ...attributedFinding({ ...claim, ...place, file: file.path, quote }),
    excerpt: excerptOf(file, range),
  };
}

function byQuote(claim: Attributed, file: ShownFile): Finding | undefined {
  const anchor = anchorQuote(claim, file);
  if (anchor?.kind === "present") {
    const { match, quote: reading } = anchor;
    const fix = fitFix(claim.fix, {
      written: claim.quote ?? "",
      reading,
      match,
      actual: linesIn(file.newLines, match),
    });
    return findingAt({ ...claim, fix }, file, match);
  }
  if (!anchor) return undefined;
  const { line, quote } = anchor;
  const finding = attributedFinding({ ...claim, file: file.path, line, endLine: null, quote, fix: null });
  return { ...finding, deleted: true, excerpt: excerptOf(file, { line, endLine: line }) };
}

/** A claim that cannot be tied to its lines may still be true. It stands on the likeliest one, and gets no fix. */
function unmatched(claim: Attributed, file: ShownFile | undefined): Finding {
  const bare = { ...claim, quote: null, fix: null, endLine: null };
  if (!file) return { ...attributedFinding({ ...bare, line: null }), unmatched: true };
  const line = nearestLine(claim, file);
  return { ...findingAt(bare, file, { line, endLine: line }), unmatched: true };
}

/** Without a quote, nothing shows which text a fix was written for. */
function byLine(claim: Attributed, file: ShownFile): Finding | undefined {
  if (claim.line === null) return undefined;
  const oldLine = file.newLines.length === 0 && file.oldLines[claim.line - 1];
  if (oldLine) return byQuote({ ...claim, quote: oldLine }, file);
  if (claim.line > file.newLines.length) return undefined;
  const endLine = Math.min(claim.endLine ?? claim.line, claim.line + LONGEST_UNQUOTED, file.newLines.length);
  return findingAt({ ...claim, fix: null }, file, { line: claim.line, endLine });
}

function inFiles(claim: Attributed, files: readonly ShownFile[]): Finding[] {
  const locate = claim.quote?.trim() ? byQuote : byLine;
  return files.flatMap((file) => locate(claim, file) ?? []);
}

/** The finding, or the reason to drop the claim. `changed` holds the files that the reviewers were sent. */
function groundClaim(
  claim: Attributed,
  named: NamedFile,
  changed: readonly ShownFile[],
): Finding | keyof typeof REASONS {
  if (named.kind === "excluded") return "excluded";
  if (named.kind === "unseen") return unmatched({ ...claim, file: named.path }, undefined);
  const own = named.kind === "shown" ? named.files : [];
  const [found] = inFiles(claim, own);
  if (found) return found;

  // Models mix up the files of a batch, and misspell their names.
  const isTelling = (claim.quote ?? "").trim().length >= (own.length > 0 ? SHORTEST_TELLING_QUOTE : 1);
  const [elsewhere, another] = isTelling ? inFiles(claim, changed) : [];
  if (elsewhere && !another) return elsewhere;
  if (own.length > 0) return unmatched(claim, own[0]);
  if (elsewhere) return { ...elsewhere, fix: null, unmatched: true };
  if (named.kind === "absent") return "invented";
  return unmatched(claim, changed.length === 1 ? changed[0] : undefined);
}

/** The place under its true path, if the file has such a line. */
function real({ line }: Place, named: NamedFile): Place[] {
  const [file] = named.kind === "shown" ? named.files : [];
  return file && line <= file.newLines.length ? [{ file: file.path, line }] : [];
}

/** Checks each claim against the code and corrects its lines. Only one whose file and quote are nowhere is dropped. */
export async function ground(session: Session, claimLists: readonly ReviewerClaims[]): Promise<KeptAndDropped> {
  const written = unique(
    claimLists.flatMap(({ claims }) => claims.flatMap(({ claim }) => [claim, ...claim.alsoAt].map(({ file }) => file))),
  );
  const named = await resolveFiles(session, written);
  const changed = [...(await session.source.show(session.toSend.map((diff) => diff.path))).values()];
  const findings: Finding[] = [];
  const dropped: DroppedFinding[] = [];
  for (const { reviewer, claims, malformed } of claimLists) {
    for (const reason of malformed)
      dropped.push({ title: "(unreadable finding)", file: null, line: null, reviewer, cause: "malformed", reason });
    for (const { claim, lens } of claims) {
      const { title, file, line, earlier } = claim;
      const result = groundClaim({ ...claim, reviewer, lens }, named(file), changed);
      if (typeof result === "string")
        dropped.push({ id: earlier ?? undefined, title, file, line, reviewer, cause: result, reason: REASONS[result] });
      else
        findings.push({
          ...result,
          alsoAt: otherPlaces(
            result,
            claim.alsoAt.flatMap((place) => real(place, named(place.file))),
          ),
        });
    }
  }
  return { findings, dropped };
}

/** Warns of a reviewer whose claims were all about code that does not exist, since its review then looks clean. */
export function groundingNotices({ findings, dropped }: KeptAndDropped): string[] {
  const inventors = unique(dropped.filter(({ cause }) => cause === "invented").map(({ reviewer }) => reviewer));
  return inventors
    .filter((reviewer) => !findings.some((finding) => finding.sources[0]?.reviewer === reviewer))
    .map((reviewer) => `No finding of ${reviewer} matched the code, so its review says little. Try a stronger model.`);
}
