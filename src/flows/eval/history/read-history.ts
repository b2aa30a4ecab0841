import { QuorumError } from "../../../base/errors.ts";
import { SOURCE_FILE } from "../../../base/files/file-kinds.ts";
import { streamGit, tryGit } from "../../../git/git.ts";
import { findCommit, isShallow, type Repository } from "../../../git/repository.ts";

/** A changed line. `number` counts in the old file for a removed line, and in the new file for an added one. */
export type Edit = Readonly<{ file: string; number: number; text: string; isAdded: boolean }>;

export type PastCommit = Readonly<{
  sha: string;
  /** Undefined for the first commit. */
  parent: string | undefined;
  /** When it was committed, in seconds. */
  time: number;
  message: string;
  /** Lines added and removed, in all files. Infinite if git shows no lines for a source file, as for one over 1 MB. */
  size: number;
  /** Only the first `MOST_EDITS_KEPT`, so that a commit which imports a library does not fill the memory. */
  edits: readonly Edit[];
}>;

const MOST_COMMITS = 3000;
const MOST_EDITS_KEPT = 600;

// Each flag overrides a setting that would change the form. Every line of a message is indented by one space.
const LOG = [
  ...["-c", "core.quotePath=false", "-c", "core.bigFileThreshold=1m", "log", `--max-count=${MOST_COMMITS}`],
  ...["--no-merges", "--date-order", "--format=commit %H %ct %P%n%w(0,1,1)%B", "--encoding=UTF-8", "--no-color"],
  ...["--no-show-signature", "--patch", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--no-ext-diff"],
  ...["--no-textconv", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/", "HEAD", "--"],
];

/** The latest commits with their changed lines, newest first, from one git process. */
export async function readHistory(repo: Repository): Promise<PastCommit[]> {
  await requireWholeHistory(repo);
  const commits: PastCommit[] = [];
  let lines: string[] = [];
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of streamGit(repo, LOG, "")) {
    rest = Buffer.concat([rest, chunk]);
    // Each line is decoded by itself: a slice of a longer string would keep all of that string in memory.
    for (let end = rest.indexOf("\n"); end >= 0; end = rest.indexOf("\n")) {
      const line = rest.toString("utf8", 0, end);
      rest = rest.subarray(end + 1);
      if (line.startsWith("commit ") && lines.length > 0) {
        commits.push(parseCommit(lines));
        lines = [];
      }
      lines.push(line);
    }
  }
  return [...commits, parseCommit(lines)];
}

function parseCommit([header = "", ...lines]: readonly string[]): PastCommit {
  const [, sha = "", time, parent] = header.split(" ");
  const patchStart = lines.findIndex((line) => line.startsWith("diff --git "));
  const messageLines = patchStart < 0 ? lines : lines.slice(0, patchStart);
  const edits = parseEdits(lines.slice(messageLines.length));
  return {
    sha,
    parent: parent || undefined,
    time: Number(time),
    message: messageLines.map((line) => line.slice(1).trimEnd()).join("\n"),
    size: lines.some(hidesSource) ? Number.POSITIVE_INFINITY : edits.length,
    edits: edits.slice(0, MOST_EDITS_KEPT),
  };
}

const hidesSource = (line: string): boolean =>
  SOURCE_FILE.test(/^Binary files .* and (.*) differ$/.exec(line)?.[1] ?? "");

function parseEdits(patch: readonly string[]): Edit[] {
  const edits: Edit[] = [];
  const sides = { "-": { file: "", number: 0 }, "+": { file: "", number: 0 } };
  let isInHunk = false;
  for (const line of patch) {
    const [mark] = line;
    if (line.startsWith("diff --git ")) isInHunk = false;
    if (mark === "@") {
      const [, before, after] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      sides["-"].number = Number(before);
      sides["+"].number = Number(after);
      isInHunk = true;
    }
    if (mark !== "+" && mark !== "-") continue;
    const side = sides[mark];
    if (isInHunk) edits.push({ file: side.file, number: side.number++, text: line.slice(1), isAdded: mark === "+" });
    else side.file = pathIn(line);
  }
  return edits;
}

/** Empty for /dev/null, and for a name that git has to quote. Git puts a tab after a name that holds a space. */
const pathIn = (header: string): string => /^\S+ [ab]\/([^\t]+)/.exec(header)?.[1] ?? "";

async function requireWholeHistory(repo: Repository): Promise<void> {
  if (!(await findCommit(repo, "HEAD"))) {
    throw new QuorumError(
      "This branch has no commits, so there is no history to take cases from.",
      "Run `quorum eval` without --from-history to use the starter set.",
    );
  }
  if (await isShallow(repo)) {
    throw new QuorumError(
      "Cannot take cases from the history: this clone is shallow.",
      "Run `git fetch --unshallow`, or set `fetch-depth: 0` on the checkout step.",
    );
  }
  if (await tryGit(repo, ["config", "--get-regexp", String.raw`^remote\..*\.partialclonefilter$`])) {
    throw new QuorumError(
      "Cannot take cases from the history: this is a partial clone, so git would fetch old files one by one.",
      "Run this in a clone that was made without `--filter`.",
    );
  }
}
