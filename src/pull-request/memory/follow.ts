import type { Change } from "../../change/change.ts";
import { MAX_FILE_BYTES } from "../../change/limits.ts";
import { readFiles } from "../../change/read-tree.ts";
import { unique } from "../../collections.ts";
import { splitLines } from "../../text.ts";
import { markFinder, type Sighting } from "./code-mark.ts";
import type { Tracked } from "./tracked.ts";

/** A tracked finding at its place in the new head. `code` is what became of its lines and the function around them. */
export type Followed = Readonly<{ finding: Tracked; code: "unchanged" | "edited" | "gone" }>;

export async function readLines(change: Change, paths: readonly (string | null)[]): Promise<Map<string, string[]>> {
  const texts = await readFiles(change.repo, change.after, unique(paths.flatMap((path) => path ?? [])));
  return new Map([...texts].map(([path, text]) => [path, splitLines(text)]));
}

async function readFinders(change: Change, paths: readonly (string | null)[]): Promise<Map<string, Finder>> {
  return new Map([...(await readLines(change, paths))].map(([path, lines]) => [path, markFinder(lines)]));
}
type Finder = ReturnType<typeof markFinder>;

/** Finds the code of earlier findings again, though it was shifted, re-indented, renamed or moved to another file. */
export async function followFindings(
  change: Change,
  findings: readonly Tracked[],
  alreadyReviewed: ReadonlySet<string>,
): Promise<Followed[]> {
  const own = await readFinders(
    change,
    findings.map(({ file }) => file),
  );
  const deletedFiles = new Set(change.files.filter(({ after }) => !after).map(({ path }) => path));
  const first = findings.map((finding): Followed => {
    const { file, mark, line } = finding;
    if (file === null || (finding.deleted && deletedFiles.has(file))) return { finding, code: "unchanged" };
    return moved(finding, change, file, own.get(file)?.(mark, line ?? 1));
  });

  // A few lines alone prove no move, unless their file is gone.
  const mayHaveMoved = ({ finding, code }: Followed): boolean =>
    code === "gone" && finding.state !== "fixed" && (finding.mark.scope !== null || !own.has(finding.file ?? ""));
  if (!first.some(mayHaveMoved)) return first;
  const fresh = change.files.filter(
    ({ path, after }) => after && after.size <= MAX_FILE_BYTES && !alreadyReviewed.has(path),
  );
  const others = await readFinders(
    change,
    fresh.map(({ path }) => path),
  );
  const taken = new Set(findings.map(({ file, mark }) => `${file}\0${mark.all}`));
  return first.map((followed) => {
    if (!mayHaveMoved(followed)) return followed;
    const { finding } = followed;
    for (const [file, find] of others) {
      const sighting = taken.has(`${file}\0${finding.mark.all}`) ? undefined : find(finding.mark, finding.line ?? 1);
      if (sighting && (sighting.isUnchanged || !own.has(finding.file ?? "")))
        return moved(finding, change, file, sighting);
    }
    return followed;
  });
}

function moved(finding: Tracked, change: Change, file: string, sighting: Sighting | undefined): Followed {
  if (!sighting) return { finding, code: "gone" };
  const shift = sighting.line - (finding.line ?? 1);
  const { line, endLine } = finding;
  return {
    finding: {
      ...finding,
      file,
      line: line && line + shift,
      endLine: endLine && endLine + shift,
      commit: change.after,
    },
    code: sighting.isUnchanged ? "unchanged" : "edited",
  };
}
