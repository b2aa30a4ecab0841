import { posix } from "node:path";
import { unique } from "../base/collections.ts";
import { QuorumError } from "../base/errors.ts";
import { nearMiss } from "../base/text/near-miss.ts";
import { foldersAbove } from "../git/attributes.ts";
import { listPaths, listWorkPaths } from "../git/list-paths.ts";
import { readFiles } from "../git/read-tree.ts";
import type { Repository } from "../git/repository.ts";
import { type Layer, layerOf } from "./layers.ts";
import { findOption, type SettingKey } from "./options/table.ts";
import { readRepositoryFile } from "./repository-files.ts";
import { REPOSITORY_FILES, readSettings } from "./settings-file.ts";

const FOLDER_KEYS: readonly (SettingKey | undefined)[] = ["exclude", "prompt", "minSeverity", "failOn"];

export const folderOf = (path: string): string => foldersAbove(path).at(-1) ?? "";

/**
 * The settings files of a tree, or without one, of the work tree: those below the root, and one at the root whose name
 * is in other letter case.
 */
export async function findNestedFiles(repo: Repository, tree: string | undefined): Promise<string[]> {
  const paths = tree
    ? await listPaths(repo, tree, REPOSITORY_FILES)
    : (await listWorkPaths(repo, REPOSITORY_FILES)).map(({ path }) => path);
  return unique(paths.filter((path) => !REPOSITORY_FILES.some((name) => name === path))).sort();
}

/** A settings file below the root. Of its keys, only those that can differ by folder hold. */
export async function nestedLayer(text: string | undefined, path: string, source = path): Promise<Layer> {
  const entries = Object.entries(await readSettings(text, source));
  const holds = ([name]: [string, unknown]): boolean => FOLDER_KEYS.includes(findOption(name)?.key);
  const notices = entries
    .filter((entry) => !holds(entry))
    .map(([name]) => {
      // To go on would send the files that it was meant to keep here.
      if (/^exclu/i.test(name) || nearMiss(name, ["exclude"]))
        throw new QuorumError(`\`${name}\` cannot be set in ${source}.`, "Did you mean `exclude`?");
      return `Ignored \`${name}\` in ${source}: below the root, only \`exclude\`, \`prompt\`, \`min-severity\` and \`fail-on\` hold.`;
    });
  const { values } = layerOf(Object.fromEntries(entries.filter(holds)), source, "repository");
  return { source, trust: "repository", values, notices, folder: folderOf(path) };
}

/** The layers of outer folders come first. */
export async function nestedSettings(
  repo: Repository,
  tree: string | undefined,
): Promise<{ files: string[]; layers: Layer[] }> {
  const paths = await findNestedFiles(repo, tree);
  const inTree = tree ? await readFiles(repo, tree, paths) : undefined;
  const layers: Layer[] = [];
  for (const path of paths.filter(folderOf)) {
    const text = inTree
      ? await followLink(repo, tree, path, inTree.get(path))
      : await readRepositoryFile(repo, tree, path);
    if (text === undefined) continue;
    if (layers.some(({ folder }) => folder === folderOf(path)))
      throw new QuorumError(`${folderOf(path)} has both ${REPOSITORY_FILES.join(" and ")}.`, "Keep one of them.");
    layers.push(await nestedLayer(text, path));
  }
  return { files: paths, layers: layers.sort((a, b) => (a.folder ?? "").length - (b.folder ?? "").length) };
}

/** Packages often share one file by links, and in a tree a link reads as the name of its target. */
async function followLink(
  repo: Repository,
  tree: string | undefined,
  path: string,
  text: string | undefined,
): Promise<string | undefined> {
  if (!text || !/^[^\s:=]+$/.test(text)) return text;
  return (await readRepositoryFile(repo, tree, posix.join(folderOf(path), text))) ?? text;
}
