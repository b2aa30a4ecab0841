import { posix } from "node:path";
import { unique } from "../../../base/collections.ts";
import { foldersAbove } from "../../../git/attributes.ts";
import { readFiles } from "../../../git/read-tree.ts";
import type { Repository } from "../../../git/repository.ts";

export type Guideline = Readonly<{ path: string; folder: string; text: string }>;

const NAMES = ["REVIEW.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"];

/** A symbolic link reads as the name of its target; `@name` alone is an agent's way to say the same. */
const POINTER = /^@?([\w./-]+\.\w+)$/;

/** The guidelines in the folders above these files, from the base: a change does not write its own rules. */
export async function readGuidelines(
  repo: Repository,
  base: string,
  paths: readonly string[],
  isVisible: (path: string) => boolean,
): Promise<Guideline[]> {
  const candidates = unique(paths.flatMap(foldersAbove)).flatMap((folder) => NAMES.map((name) => folder + name));
  const found = [...(await readFiles(repo, base, candidates.filter(isVisible)))].map(([path, text]) => {
    const folder = foldersAbove(path).at(-1) ?? "";
    const pointer = POINTER.exec(text.trim())?.[1];
    return { path, folder, text, target: pointer && posix.join(folder, pointer) };
  });
  const targets = await readFiles(repo, base, found.flatMap(({ target }) => target || []).filter(isVisible));
  const guidelines = found.map(({ path, folder, text, target }) => ({
    path,
    folder,
    text: (target ? (targets.get(target) ?? "") : text).replaceAll("\r\n", "\n").trim(),
  }));
  return guidelines.filter(
    ({ folder, text }, index) =>
      text && guidelines.findIndex((other) => folder.startsWith(other.folder) && other.text === text) === index,
  );
}
