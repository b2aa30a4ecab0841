import { unique } from "../collections.ts";
import type { Claim, DroppedFinding, Excerpt, Finding } from "../report/report.ts";
import { findingOf } from "./finding.ts";
import { anchorQuote } from "./grounding/anchor.ts";
import { fitFix } from "./grounding/fit-fix.ts";
import { candidatePaths } from "./grounding/resolve-path.ts";
import { retractsItself } from "./grounding/retraction.ts";
import { type LineRange, widened } from "./material/enclosing.ts";
import { linesIn, type ShownFile } from "./material/hunks.ts";
import type { Session } from "./session.ts";

/** What one valid reply claimed. */
export type Testimony = Readonly<{
  reviewer: string;
  claims: readonly Readonly<{ claim: Claim; lens: string }>[];
  malformed: readonly string[];
}>;

/** Models write these when they have lost track of the code. */
const INVENTED = { file: "its file does not exist, or is not open to review", quote: "its quote is not in the file" };

export type Sifted = Readonly<{ findings: readonly Finding[]; dropped: readonly DroppedFinding[] }>;

const EXCERPT_CONTEXT = 2;
const LONGEST_UNQUOTED = 30;

function excerptOf(file: ShownFile, range: LineRange): Excerpt | null {
  const around = widened(range, EXCERPT_CONTEXT);
  return file.newLines.length ? { firstLine: Math.max(1, around.line), lines: linesIn(file.newLines, around) } : null;
}

/** A claim as a finding on these lines of the file, with the file's own text as its quote. */
export function findingAt(
  claim: Claim,
  file: ShownFile | undefined,
  range: LineRange,
  reviewer: string,
  lens: string | null,
): Finding {
  const place = { line: range.line, endLine: range.endLine > range.line ? range.endLine : null };
  if (!file) return findingOf({ ...claim, ...place }, reviewer, lens);
  const quote = linesIn(file.newLines, range).join("\n");
  return {
    ...findingOf({ ...claim, ...place, file: file.path, quote }, reviewer, lens),
    excerpt: excerptOf(file, range),
  };
}

function byQuote(claim: Claim, file: ShownFile, reviewer: string, lens: string): Finding | undefined {
  const anchor = anchorQuote(claim, file);
  if (anchor?.kind === "present") {
    const { match, quote: reading } = anchor;
    const fix = fitFix(claim.fix, {
      written: claim.quote ?? "",
      reading,
      match,
      actual: linesIn(file.newLines, match),
    });
    return findingAt({ ...claim, fix }, file, match, reviewer, lens);
  }
  if (!anchor) return undefined;
  const { line, quote } = anchor;
  const finding = findingOf({ ...claim, file: file.path, line, endLine: null, quote, fix: null }, reviewer, lens);
  return { ...finding, deleted: true, excerpt: excerptOf(file, { line, endLine: line }) };
}

/** The finding, or the reason to drop the claim. `files` are those that it may be about. */
function groundClaim(claim: Claim, files: readonly ShownFile[], reviewer: string, lens: string): Finding | string {
  const [file] = files;
  if (retractsItself(claim)) return "the reviewer took it back";
  if (claim.file !== null && !file) return INVENTED.file;
  if (claim.quote?.trim()) {
    const found = files.flatMap((candidate) => byQuote(claim, candidate, reviewer, lens) ?? []);
    if (claim.file === null && found.length !== 1) return "it names no file, and its quote does not tell which";
    return found[0] ?? INVENTED.quote;
  }
  if (claim.file === null || claim.line === null || !file) return "it points at no line of code";
  const isGone = file.newLines.length === 0;
  const oldLine = file.oldLines[claim.line - 1];
  if (isGone && oldLine) return groundClaim({ ...claim, quote: oldLine }, [file], reviewer, lens);
  if (claim.line < 1 || claim.line > file.newLines.length) return `its file has no line ${claim.line}`;
  // Without a quote, nothing shows which text a fix was written for.
  const endLine = Math.min(
    Math.max(claim.endLine ?? 0, claim.line),
    claim.line + LONGEST_UNQUOTED,
    file.newLines.length,
  );
  return findingAt({ ...claim, fix: null }, file, { line: claim.line, endLine }, reviewer, lens);
}

/** Checks each claim against the code, corrects its lines, and drops those about code that is not there. */
export async function ground(session: Session, testimonies: readonly Testimony[]): Promise<Sifted> {
  const written = unique(testimonies.flatMap(({ claims }) => claims.map(({ claim }) => claim.file)));
  const pathsFor = new Map(
    written.map((file) => [
      file,
      file === null ? session.toSend.map((diff) => diff.path) : candidatePaths(file, session.request.change.files),
    ]),
  );
  const shown = await session.source.show([...pathsFor.values()].flat());
  const findings: Finding[] = [];
  const dropped: DroppedFinding[] = [];
  for (const { reviewer, claims, malformed } of testimonies) {
    for (const reason of malformed)
      dropped.push({ title: "(unreadable finding)", file: null, line: null, reviewer, reason });
    for (const { claim, lens } of claims) {
      const files = pathsFor.get(claim.file)?.flatMap((path) => shown.get(path) ?? []) ?? [];
      const result = groundClaim(claim, files, reviewer, lens);
      if (typeof result === "string")
        dropped.push({ title: claim.title, file: claim.file, line: claim.line, reviewer, reason: result });
      else findings.push(result);
    }
  }
  return { findings, dropped };
}

/** "No findings" is thin comfort from a reviewer whose every claim was about code that is not there. */
export function groundingNotices({ findings, dropped }: Sifted): string[] {
  const inventors = unique(
    dropped.filter(({ reason }) => Object.values(INVENTED).includes(reason)).map(({ reviewer }) => reviewer),
  );
  return inventors
    .filter((reviewer) => !findings.some((finding) => finding.sources[0]?.reviewer === reviewer))
    .map((reviewer) => `No finding of ${reviewer} matched the code, so its review says little. Try a stronger model.`);
}
