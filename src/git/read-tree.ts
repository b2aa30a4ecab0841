import { QuorumError } from "../base/errors.ts";
import { decodeText, splitLines } from "../base/text/text.ts";
import { MAX_FILE_BYTES } from "./change/limits.ts";
import { lsTree } from "./entries.ts";
import { asInput, git, gitBytes, runGit, streamGit } from "./git.ts";
import { fetchFiles, presentTree } from "./partial-clone.ts";
import type { Repository } from "./repository.ts";

export type TreeMatch = Readonly<{ file: string; line: number; text: string }>;

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** Blobs by id or as `tree:path`, in order, from one process. Undefined for whatever is no blob. */
export async function readBlobs(repo: Repository, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await gitBytes(repo, ["cat-file", "--batch", "--buffer"], { input: asInput(names) });
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const header = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString("latin1", offset, start));
    const size = Number(header?.[2]);
    offset = header ? start + size + 1 : start;
    return header?.[1] === "blob" ? output.subarray(start, start + size) : undefined;
  });
}

export async function readBlobSizes(repo: Repository, blobs: readonly string[]): Promise<Map<string, number>> {
  if (blobs.length === 0) return new Map();
  const sizes = await git(repo, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], { input: asInput(blobs) });
  return new Map(sizes.split("\n").map((size, index) => [blobs[index] ?? "", Number(size) || 0]));
}

// Git would die on a path that climbs out of the tree, and a line break would split the request.
const canBeInTree = (path: string): boolean => path !== "" && !/[\r\n\0]|(^|\/)\.\.?(\/|$)/.test(path);

/** The text of those paths that are files of the tree. A symbolic link reads as its target's name. */
export async function readFiles(
  repo: Repository,
  tree: string,
  paths: readonly string[],
  maxBytes?: number,
): Promise<Map<string, string>> {
  const named = paths.filter(canBeInTree);
  await fetchFiles(repo, tree, named);
  const inTree = (path: string): string => `${tree}:${path}`;
  const sizes = await readBlobSizes(repo, maxBytes ? named.map(inTree) : []);
  const wanted = named.filter((path) => (sizes.get(inTree(path)) ?? 0) <= (maxBytes ?? 0));
  const blobs = await readBlobs(repo, wanted.map(inTree));
  return new Map(wanted.flatMap((path, index) => (blobs[index] ? [[path, decodeText(blobs[index])] as const] : [])));
}

/** Every file of the tree that this clone has, symbolic links included, submodules not. */
export const listTree = async (repo: Repository, tree: string): ReturnType<typeof lsTree> =>
  lsTree(repo, "-r", "--long", await presentTree(repo, tree));

/** `path` is a file, a folder or a glob. */
export type TreeSearch = Readonly<{ text: string; isRegex?: boolean | undefined; path?: string | undefined }>;

export const GREP = ["grep", "-z", "--no-color", "--no-column", "--no-textconv", "--no-recurse-submodules"];

/** The lines that hold one of these words, in files with these endings, as git finds them. There may be millions. */
export async function* searchWords(
  repo: Repository,
  whole: string,
  words: readonly string[],
  endings: readonly string[],
): AsyncGenerator<TreeMatch> {
  const tree = await presentTree(repo, whole);
  const args = [...GREP, "-n", "-I", "-w", "-F", "-f", "-", tree, "--", ...endings.map((ending) => `*${ending}`)];
  const decoder = new TextDecoder();
  let rest = "";
  // Git exits with 1 when it finds nothing.
  for await (const chunk of streamGit(repo, args, asInput(words), [0, 1])) {
    const rows = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = rows.pop() ?? "";
    for (const [name = "", line, text] of rows.map((row) => row.split("\0"))) {
      if (text && name.startsWith(`${tree}:`)) yield { file: name.slice(tree.length + 1), line: Number(line), text };
    }
  }
}

const MOST_GLOBS = 64;

/** A pathspec knows no `{js,ts}`. The glob itself stays too, since a folder's name may hold braces. */
function withoutBraces(glob: string): string[] {
  const globs = [glob];
  for (const one of globs) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(one) ?? [];
    if (choices) globs.push(...choices.split(",").map((choice) => `${before}${choice}${after}`));
    if (globs.length > MOST_GLOBS) throw new QuorumError("The glob has too many choices.", "Use a simpler one.");
  }
  return globs;
}

/** The lines of the tree's text files that match, as far as this clone has them. */
export async function searchTree(repo: Repository, whole: string, search: TreeSearch): Promise<TreeMatch[]> {
  const { text, isRegex, path } = search;
  const tree = await presentTree(repo, whole);
  // In a pathspec, one star already crosses folders.
  const within = path ? withoutBraces(path).map((glob) => `:(top)${glob.replace(/\*\*\/\*?/g, "*")}`) : [];
  async function grep(flags: readonly string[], input?: Buffer): Promise<string> {
    const { code, stdout, stderr } = await runGit(repo, [...GREP, ...flags, tree, "--", ...within], { input });
    if (code > 1) throw new QuorumError(`git grep failed: ${stderr}`, "Try another text.");
    return stdout.toString();
  }
  const grepAs = (syntax: string): Promise<string> => grep(["-n", "-I", syntax, "-e", text]);
  const pathOf = (name: string): string => name.slice(tree.length + 1);
  // Git cannot search UTF-16, but it can name the files that have its byte order mark.
  const [found, marked] = await Promise.all([
    // Not every build of git has Perl's regular expressions.
    isRegex ? grepAs("-P").catch(() => grepAs("-E")) : grepAs("-F"),
    grep(["-l", "--text", "-G", "-f", "-"], Buffer.from("^\xff\xfe\n^\xfe\xff", "latin1")),
  ]);
  const wide = await readFiles(repo, tree, marked.split("\0").slice(0, -1).map(pathOf), MAX_FILE_BYTES);
  return [
    ...[...found.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/g)].map(([, name = "", line, text = ""]) => ({
      file: pathOf(name),
      line: Number(line),
      text,
    })),
    ...[...wide].flatMap(([file, content]) =>
      splitLines(content).flatMap((line, index) => (line.includes(text) ? { file, line: index + 1, text: line } : [])),
    ),
  ];
}
