import { unique } from "../../base/collections.ts";
import type { Finding, Place } from "../report.ts";
import { type CodeMark, type MarkedFile, markFile, type Sighting } from "./code-mark.ts";
import { digest } from "./digest.ts";

/** The code as it is now. */
export type Code = Readonly<{
  /** The lines of those paths that are files. */
  read: (paths: readonly string[]) => Promise<ReadonlyMap<string, readonly string[]>>;
  /** The new path of each renamed file, by its old one. */
  renamed: ReadonlyMap<string, string>;
  deleted: ReadonlySet<string>;
}>;

export type Marked = Finding & Readonly<{ mark: CodeMark }>;

/** A finding of an earlier review. A dismissal of format 1 may hold only the first five fields. */
export type KnownFinding = Pick<Finding, "id" | "file" | "quote" | "title" | "description"> &
  Partial<Pick<Marked, "line" | "endLine" | "alsoAt" | "severity" | "fix" | "deleted" | "mark" | "english">>;

/** A finding that someone does not want to see again. `isTeam`: the team's file says so. */
export type DismissedFinding = KnownFinding & Readonly<{ reason?: string | null; isTeam?: boolean }>;

/** An earlier finding at its place in the code now. `code` is what became of its lines and the function around them. */
export type Followed<Known extends KnownFinding = KnownFinding> = Readonly<{
  finding: Known;
  code: "unchanged" | "edited" | "gone";
  /** False where the lines may be other code with the same text. */
  isSure: boolean;
}>;

async function openFiles(code: Code, places: readonly Pick<Finding, "file">[]): Promise<Map<string, MarkedFile>> {
  const files = await code.read(unique(places.flatMap(({ file }) => file ?? [])));
  return new Map([...files].map(([path, lines]) => [path, markFile(lines)]));
}

/** Only a check names the same places in every review, so only its places can be compared one by one. */
const provenPlacesOf = ({ support, category, file, line, alsoAt }: Finding): Place[] =>
  support === "checked" && category === "broken-caller" && file && line ? [{ file, line }, ...alsoAt] : [];

export async function markFindings<Each extends Finding & Partial<Marked>>(
  code: Code,
  findings: readonly Each[],
): Promise<(Each & Marked)[]> {
  const files = await openFiles(code, [...findings, ...findings.flatMap(provenPlacesOf)]);
  const linesOf = (file: string | null): MarkedFile => files.get(file ?? "") ?? markFile([]);
  function hashPlace({ file, line }: Place): string {
    const { all, position } = linesOf(file).mark({ line, endLine: null, deleted: false });
    return digest(file, all, position?.owner);
  }
  return findings.map((finding) => {
    // A finding that is marked anew keeps its hashes, since the line numbers of its other places are those of the past.
    const places = finding.mark?.places ?? provenPlacesOf(finding).map(hashPlace);
    return { ...finding, mark: { ...linesOf(finding.file).mark(finding), ...(places.length > 0 && { places }) } };
  });
}

/** Finds the code of earlier findings again, though it was shifted, re-indented, renamed or moved to one of `otherFiles`. */
export async function followFindings<Known extends KnownFinding>(
  code: Code,
  known: readonly Known[],
  otherFiles: readonly string[] = [],
): Promise<Followed<Known>[]> {
  const findings = known.map((finding) => ({ ...finding, file: code.renamed.get(finding.file ?? "") ?? finding.file }));
  const own = await openFiles(code, findings);
  const first = findings.map((finding): Followed<Known> => {
    const { file, mark, line } = finding;
    if (file === null || (finding.deleted && code.deleted.has(file)))
      return { finding, code: "unchanged", isSure: true };
    const lines = own.get(file);
    return placed(finding, file, mark ? lines?.find(mark, line ?? 1) : lines && findByQuote(finding, findings, lines));
  });
  if (!first.some(({ code }) => code === "gone")) return first;

  const elsewhere = otherFiles.map((file) => ({ file }));
  const others = await openFiles(code, elsewhere);
  const taken = new Set(findings.map(({ file, mark }) => `${file}\0${mark?.all}`));
  function findMoved(finding: Known, mark: CodeMark): Followed<Known> | undefined {
    for (const [file, lines] of others) {
      const sighting = taken.has(`${file}\0${mark.all}`) ? undefined : lines.find(mark, finding.line ?? 1);
      // A few lines alone suggest a move only where their file is gone.
      const isWhole = sighting?.isUnchanged === true && mark.scope !== null;
      if (!sighting || (!isWhole && own.has(finding.file ?? ""))) continue;
      const isSure = sighting.isSure && (isWhole || isAt(lines, sighting, finding));
      return placed(finding, file, { ...sighting, isSure });
    }
    return undefined;
  }
  return first.map((followed) => {
    const { finding, code } = followed;
    return (code === "gone" && finding.mark && findMoved(finding, finding.mark)) || followed;
  });
}

/** Whether the lines have the neighbours that they had. */
function isAt(lines: MarkedFile, { line }: Sighting, { mark, deleted = false }: KnownFinding): boolean {
  const { position } = lines.mark({ line, endLine: line + (mark?.count ?? 1) - 1, deleted });
  return position?.above === mark?.position?.above && position?.below === mark?.position?.below;
}

/** Without a mark, the quote tells the place only if each of its copies has such a finding. */
function findByQuote(finding: KnownFinding, all: readonly KnownFinding[], lines: MarkedFile): Sighting | undefined {
  const { file, quote, title } = finding;
  const copies = lines.copiesOf(quote?.split("\n") ?? []);
  const twins = all.filter(
    (other) => !other.mark && other.file === file && other.quote === quote && other.title === title,
  );
  const line = copies[twins.indexOf(finding)];
  return line === undefined ? undefined : { line, isUnchanged: false, isSure: copies.length === twins.length };
}

function placed<Known extends KnownFinding>(
  finding: Known,
  file: string,
  sighting: Sighting | undefined,
): Followed<Known> {
  if (!sighting) return { finding, code: "gone", isSure: false };
  const { line, endLine, quote } = finding;
  const more = line === undefined ? (quote?.split("\n").length ?? 1) - 1 : (endLine ?? line ?? 0) - (line ?? 0);
  return {
    finding: {
      ...finding,
      file,
      line: line === null ? null : sighting.line,
      endLine: more > 0 ? sighting.line + more : null,
    },
    code: sighting.isUnchanged ? "unchanged" : "edited",
    isSure: sighting.isSure,
  };
}

/** The code frame moves with its finding. */
export const shifted = ({ excerpt, line }: Finding, lineNow: number | null): Finding["excerpt"] =>
  excerpt && { ...excerpt, firstLine: excerpt.firstLine + (lineNow ?? 0) - (line ?? 0) };
