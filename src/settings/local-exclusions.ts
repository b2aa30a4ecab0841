import { join, posix } from "node:path";
import { unique } from "../base/collections.ts";
import { QuorumError } from "../base/errors.ts";
import { readTextFile } from "../base/files/text-file.ts";
import { decodeText, listOf } from "../base/text/text.ts";
import { tryGit } from "../git/git.ts";
import { readBlobs } from "../git/read-tree.ts";
import type { Repository } from "../git/repository.ts";
import { parseDotenv } from "./dotenv.ts";
import { type Exclusion, exclusionsOf, withTypedPaths } from "./exclusions.ts";
import { findNestedFiles, folderOf, nestedLayer } from "./folder-settings.ts";
import { type Fork, findForks, gainedExclusions } from "./gained-exclusions.ts";
import { variableLayer } from "./layers.ts";
import { type Configuration, withExclusions } from "./load-settings.ts";
import { readRepositoryFile } from "./repository-files.ts";
import { fileLayer, REPOSITORY_FILES } from "./settings-file.ts";

export type Versions = Readonly<{
  /** Commits that the change cannot have written, such as its base. */
  settled: readonly string[];
  /** Commits of the branch that it is bound for, which may have gained a rule since. Theirs count as new rules. */
  ahead?: readonly string[];
  /** The result of `findForks`, if the caller has it already. */
  forks?: readonly Fork[];
  /** The change's own tree. */
  after?: string | undefined;
}>;

/** A settings file as it stands in one place. */
type Version = Readonly<{ text: string | undefined; place: string }>;

const INDEX = ":0";

/**
 * On the user's own machine an exclusion holds at once, whether it is on disk, staged, or in the change itself.
 * Rejects if one of these cannot be parsed, as nobody then knows which files must stay here.
 */
export async function withLocalExclusions(
  config: Configuration,
  repo: Repository,
  { settled, ahead = [], after, forks: known }: Versions,
): Promise<Configuration> {
  const forks = known ?? (await findForks(repo));
  // `config` has those of its own source already. Undefined stands for the work tree and the index.
  const others = unique([undefined, ...settled, ...ahead, after]).filter((tree) => tree !== config.rulesTree);
  const nested = await Promise.all(
    // A repository without commits has no HEAD.
    others.map((tree) => findNestedFiles(repo, tree).catch((error) => (tree === "HEAD" ? [] : Promise.reject(error)))),
  );
  const paths = unique([
    ...REPOSITORY_FILES,
    ...config.nestedFiles,
    ...nested.flat(),
    ...forks.flatMap(({ edited }) => edited),
    ".env",
    `${repo.prefix}.env`,
  ]);
  const forked = forks.flatMap(({ tip, start }) => [tip, start]);
  const trees = unique([...settled, ...ahead, ...forked, "HEAD", INDEX, after ?? INDEX]);
  const names = paths.flatMap((path) => trees.map((tree) => `${tree}:${path}`));
  const texts = await readVersions(repo, names);
  const versionIn = (tree: string, path: string, place: string): Version => ({
    text: texts.get(`${tree}:${path}`),
    place,
  });

  const notices = [...config.notices];

  async function addGained(lists: Map<Version, Exclusion[]>, path: string): Promise<void> {
    for (const { tip, start } of forks) {
      const [then, now] = [versionIn(start, path, "of the base"), versionIn(tip, path, "of the default branch")];
      if (now.text === then.text || now.text === versionIn("HEAD", path, "").text) continue;
      // Parsed even if it is listed already, since a fault in it may hide a rule that this branch has never had.
      const gained = gainedExclusions(await parse(path, then).catch(() => []), await parse(path, now));
      if (![...lists.keys()].some(({ text }) => text === now.text)) lists.set(now, gained);
    }
  }

  async function exclusionsIn(path: string): Promise<Exclusion[]> {
    // A folder named `.env` is someone's Python environment.
    const text = await (isDotenv(path)
      ? readTextFile(join(repo.root, path)).catch(() => undefined)
      : readRepositoryFile(repo, undefined, path));
    const old = settled.map((tree) => versionIn(tree, path, tree === "HEAD" ? "as committed" : "of the base"));
    const head = versionIn("HEAD", path, "as committed");
    const later = ahead.map((tree) => versionIn(tree, path, "of the default branch"));
    const staged = versionIn(INDEX, path, "as staged");
    const changed = versionIn(after ?? INDEX, path, "of this change");
    const versions = [{ text, place: "" }, staged, changed, head, ...old, ...later].filter(
      (version, index, all) => version.text && all.findIndex(({ text }) => text === version.text) === index,
    );
    const lists = new Map<Version, Exclusion[]>();
    for (const version of versions) {
      const isCommitted = [head, ...old, ...later].some(({ text }) => text === version.text);
      // A committed file with a fault must not stand in the way of the edit that mends it.
      const list = await parse(path, version).catch((error) => {
        if (error instanceof QuorumError && isCommitted && version.place) return [];
        throw error;
      });
      lists.set(version, list);
    }
    await addGained(lists, path);
    const hasRules = [...lists.values()].flat().length > 0;
    // An ignored file can be no part of a change. At the gate, though, an agent may have written it.
    const isOwn = hasRules && !config.rulesTree && (await tryGit(repo, ["check-ignore", "--", `./${path}`]));
    const onDisk = [...lists].flatMap(([{ place }, list]) => (place ? [] : list.flatMap(({ patterns }) => patterns)));
    for (const { source, patterns } of config.rulesTree ? [] : [...lists.values()].flat()) {
      const lifted = patterns.filter((pattern) => !pattern.startsWith("!") && !onDisk.includes(pattern));
      if (lifted.length > 0) notices.push(`${source} excludes ${listOf(lifted)}, and that holds for this change.`);
    }
    return [...lists].flatMap(([version, list]) => {
      const isNew = !(old.some(({ text }) => text === version.text) || (isOwn && !version.place));
      return list.map((exclusion) => ({ ...withTypedPaths(exclusion, repo, ""), isNew }));
    });
  }

  const found = (await Promise.all(paths.map(exclusionsIn))).flat();
  return withExclusions({ ...config, notices }, [
    ...config.exclusions.filter(({ trust }) => trust !== "repository"),
    ...found,
  ]);
}

/** By their names, which are `tree:path`. A link to a file of the repository reads as that file. */
async function readVersions(repo: Repository, names: readonly string[]): Promise<Map<string, string | undefined>> {
  const read = async (names: readonly string[]): Promise<Map<string, string | undefined>> =>
    new Map((await readBlobs(repo, names)).map((blob, index) => [names[index] ?? "", blob && decodeText(blob)]));
  const texts = await read(names);
  const links = [...texts].flatMap(([name, text = ""]) => {
    const [, tree, path = ""] = /^(:?[^:]+:)(.*)$/s.exec(name) ?? [];
    const target = /^[^\s:=]+$/.test(text) && posix.join(folderOf(path), text);
    return target && !target.startsWith("..") ? { name, target: tree + target } : [];
  });
  const targets = await read(links.map(({ target }) => target));
  for (const { name, target } of links) texts.set(name, targets.get(target) ?? texts.get(name));
  return texts;
}

const isDotenv = (path: string): boolean => path.endsWith(".env");

async function parse(path: string, { text = "", place }: Version): Promise<Exclusion[]> {
  const source = `${path} ${place}`.trim();
  if (!isDotenv(path))
    return exclusionsOf(
      await (folderOf(path) ? nestedLayer(text, path, source) : fileLayer(text, source, "repository")),
    );
  const variables = Object.entries(parseDotenv(text)).filter(([name]) => /^QUORUM_EX[CL]/i.test(name));
  return exclusionsOf(variableLayer(Object.fromEntries(variables), source, "repository"));
}
