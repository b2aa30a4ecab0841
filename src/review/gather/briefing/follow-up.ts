import { fence } from "../../../base/text/fence.ts";
import { shorten } from "../../../base/text/text.ts";
import type { KnownFinding } from "../../../finding/identity/follow.ts";
import { listChangedFiles } from "../../../git/change/changed-files.ts";
import { codeAfter } from "../../../git/change/code-after.ts";
import { diffContents, type FileDiff, readContents } from "../../../git/change/file-diff.ts";
import { fill } from "../../prompts/compose.ts";
import EARLIER from "../../prompts/earlier.md";
import FOLLOW_UP from "../../prompts/follow-up.md";
import type { ReviewRequest } from "../../request.ts";
import { shownPath } from "../../source/hunks.ts";

/** How a review builds on an earlier one of the same change. */
export type FollowUp = Readonly<{
  /** Files whose earlier review still holds. */
  settled: ReadonlySet<string>;
  /** For a prompt: the open findings in these files, and in a second round what was edited since. */
  earlierNote: (paths: readonly string[]) => string;
  editsNote: (paths: readonly string[]) => string;
}>;

const MOST_PLACES = 10;

export async function prepareFollowUp(request: ReviewRequest, diffs: readonly FileDiff[]): Promise<FollowUp> {
  const { change, followUpOf, alreadyReviewed } = request;
  const { renamed } = codeAfter(change);
  const earlier = (request.earlier ?? []).map((known) => ({
    ...known,
    file: renamed.get(known.file ?? "") ?? known.file,
  }));
  const edited = followUpOf
    ? await editsSince(request, followUpOf, new Set(diffs.map((diff) => diff.path)))
    : undefined;
  const isIn = ({ file, alsoAt = [] }: KnownFinding, paths: readonly string[]): boolean =>
    [{ file }, ...alsoAt].some((place) => paths.includes(place.file ?? ""));
  const isSettled = (path: string): boolean =>
    alreadyReviewed?.has(path) ||
    (edited !== undefined && !edited.has(path) && !earlier.some((known) => isIn(known, [path])));

  function earlierNote(paths: readonly string[]): string {
    const open = earlier
      .filter((known) => isIn(known, paths))
      .map(({ id, file, title, description, quote, alsoAt = [] }) =>
        JSON.stringify({
          id,
          file,
          title,
          description: shorten(description, 600),
          oldCode: shorten(quote ?? "", 600),
          ...(alsoAt.length > 0 && { alsoAt: alsoAt.slice(0, MOST_PLACES) }),
        }),
      );
    return open.length ? fill(EARLIER, { findings: fence(open.join("\n")) }) : "";
  }

  function editsNote(paths: readonly string[]): string {
    const edits = paths.map((path) => `${shownPath(path)}: ${edited?.get(path) || "not edited"}`);
    return edited ? fill(FOLLOW_UP, { edits: fence(edits.join("\n")) }) : "";
  }

  return {
    settled: new Set(diffs.map((diff) => diff.path).filter(isSettled)),
    earlierNote,
    editsNote,
  };
}

/** For each file that differs from the earlier tree, the lines that do, in words. */
async function editsSince(
  { change }: ReviewRequest,
  tree: string,
  paths: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const files = (await listChangedFiles(change.repo, tree, change.after)).filter((file) => paths.has(file.path));
  const edited = new Map(files.map((file) => [file.path, "all lines"]));
  for (const { path, edits } of await diffContents(change.repo, (await readContents(change.repo, files)).text)) {
    const ranges = edits.map(({ newStart, newCount }) =>
      newCount > 1 ? `${newStart}-${newStart + newCount - 1}` : newStart,
    );
    if (ranges.length > 0) edited.set(path, `lines ${ranges.join(", ")}`);
  }
  return edited;
}
