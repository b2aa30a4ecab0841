import { unique } from "../base/collections.ts";
import { putEntries } from "./entries.ts";
import { asInput, git, gitFields } from "./git.ts";
import { fetchFiles } from "./partial-clone.ts";
import type { Repository } from "./repository.ts";
import { withScratchIndex } from "./scratch-index.ts";

/** The folders above a path, the root first, each with its trailing slash. */
export const foldersAbove = (path: string): string[] => [
  "",
  ...[...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index + 1)),
];

/** For each path, the named attributes that this tree's `.gitattributes` files turn on or off. */
export async function readAttributes(
  repo: Repository,
  tree: string,
  paths: readonly string[],
  names: readonly string[],
): Promise<Map<string, Record<string, boolean>>> {
  const attributes = new Map<string, Record<string, boolean>>();
  const files = unique(paths.flatMap(foldersAbove))
    .filter((folder) => !folder.includes("\n"))
    .map((folder) => `${folder}.gitattributes`);
  await fetchFiles(repo, tree, files);
  const found = await git(repo, ["cat-file", "--batch-check"], {
    input: asInput(files.map((file) => `${tree}:${file}`)),
  });
  const entries = found.split("\n").flatMap((line, index) => {
    const blob = /^([0-9a-f]+) blob \d+$/.exec(line)?.[1];
    return blob ? { mode: "100644", blob, path: files[index] ?? "" } : [];
  });
  if (entries.length === 0) return attributes;

  // `check-attr --source` needs git 2.40; an index that holds just these files does the same.
  const fields = await withScratchIndex(repo, "empty", async (scratch) => {
    await putEntries(scratch, entries);
    return gitFields(scratch, ["check-attr", "--cached", "-z", "--stdin", ...names], {
      input: `${paths.join("\0")}\0`,
    });
  });
  for (let index = 0; index < fields.length; index += 3) {
    const [path = "", name = "", value] = fields.slice(index, index + 3);
    if (value !== "unspecified")
      attributes.set(path, { ...attributes.get(path), [name]: value === "set" || value === "true" });
  }
  return attributes;
}
