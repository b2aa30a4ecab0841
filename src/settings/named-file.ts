import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { QuorumError } from "../base/errors.ts";
import { holdsCredentials } from "../base/files/file-kinds.ts";
import { readTextFile, refuseWideText } from "../base/files/text-file.ts";
import { tryGit } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { excludedBy } from "./excluded-by.ts";
import type { Configuration } from "./load-settings.ts";
import { requireOption, type SettingKey } from "./options/table.ts";
import { followLinks, pathInRepository } from "./repository-files.ts";

export type NamedFile = Readonly<{ text?: string; notice?: string }>;

/** An entry of `context-file`: a path, or `REVIEWER=path` for one reviewer alone. */
export function parseContextFile(entry: string): Readonly<{ reader: string | undefined; path: string }> {
  const [, reader, path = entry] = /^([^=]+)=(.+)$/.exec(entry) ?? [];
  return { reader, path };
}

/** Reads a file that a setting names, such as a prompt. Under `rulesTree`, a file of the repository comes from there. */
export async function readNamedFile(config: Configuration, key: SettingKey, path: string): Promise<NamedFile> {
  const { repo } = config;
  const origin = config.origins.get(key);
  const named = `\`${requireOption(key).name}: ${path}\``;
  const fromRepository = origin?.trust === "repository";
  const absolute = resolve(repo && origin?.trust !== "run" ? repo.root : config.cwd, path);
  const inside = repo && pathInRepository(repo, absolute);
  if (repo && fromRepository && !(inside && (await isProjectFile(repo, absolute)))) {
    return {
      notice: `Ignored ${named} in ${origin.source}: it cannot name a file outside the repository, one of credentials, or one that git ignores.`,
    };
  }
  if (isExcluded(config, key, absolute)) return { notice: `Ignored ${named}: the file is excluded.` };
  const { text, isPrivate } = await readVersion(config, absolute, inside);
  if (isPrivate) return { notice: `Ignored ${named}: it links to a file that is excluded, or holds credentials.` };
  if (text !== undefined) {
    refuseWideText(text, path);
    return { text };
  }
  if (!repo || !existsSync(absolute)) {
    throw new QuorumError(
      `Cannot find the file of ${named}, set in ${origin?.source}.`,
      "Correct the path, or remove the setting.",
    );
  }
  // Git does not know a file that an earlier step of a workflow wrote.
  const isTracked = await tryGit(repo, ["ls-files", "--", `:(literal)${inside}`]);
  if (!isTracked && !fromRepository) return { text: await readTextFile(absolute) };
  return {
    notice: `Ignored ${named}: the file is newer than the base, and a change cannot set the terms of its own review.`,
  };
}

/** `exclude-paths` is about the diff, so the workflow that sets it may still name such a file as context. */
function isExcluded({ repo, exclusions, origins }: Configuration, key: SettingKey, absolute: string): boolean {
  if (!repo) return false;
  const others = exclusions.filter((list) => list.key === "exclude" || list.source !== origins.get(key)?.source);
  const paths = [absolute, existsSync(absolute) ? realpathSync(absolute) : absolute];
  return paths.flatMap((path) => pathInRepository(repo, path) ?? []).some(excludedBy(others));
}

/** The base's text, or that on disk. `isPrivate`: the base has a link there, to a file that may not be sent. */
async function readVersion(
  { repo, rulesTree, exclusions }: Configuration,
  absolute: string,
  inside: string | undefined,
): Promise<Readonly<{ text: string | undefined; isPrivate?: boolean }>> {
  if (!repo || !inside || !rulesTree) return { text: await readTextFile(absolute) };
  const { path, text } = await followLinks(repo, rulesTree, inside);
  return { text, isPrivate: path !== inside && (holdsCredentials(path) || excludedBy(exclusions)(path)) };
}

/** An ignored file is the user's own, and a link can lead anywhere. */
async function isProjectFile(repo: Repository, absolute: string): Promise<boolean> {
  const target = pathInRepository(repo, existsSync(absolute) ? realpathSync(absolute) : absolute);
  return (
    target !== undefined &&
    !holdsCredentials(target) &&
    (await tryGit(repo, ["check-ignore", "--", `./${target}`])) === undefined
  );
}
