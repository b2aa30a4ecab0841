import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../base/collections.ts";
import { QuorumError } from "../base/errors.ts";
import { type Entry, lsTree } from "./entries.ts";
import { asInput, git, gitBytes, runGit, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { withGitSettings, withScratchIndex } from "./scratch-index.ts";

// A partial clone lacks the content of some files, and git fetches each by itself as soon as a command reads it.
// `rev-list --missing` is the one way to ask for an object that fetches nothing, in every git that Quorum supports.

/** Without the flag, git fetches every file of the index to see that it exists. */
export const WRITE_TREE = ["write-tree", "--missing-ok"];

const PATHS_AT_ONCE = 200;

function isPartialClone(repo: Repository): boolean {
  const packs = join(repo.commonDir, "objects", "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}

async function absentBlobs(repo: Repository, tree: string): Promise<Set<string>> {
  if (!isPartialClone(repo)) return new Set();
  const objects = await git(repo, ["rev-list", "--objects", "--no-object-names", "--missing=print", `${tree}^{tree}`]);
  return new Set(objects.match(/(?<=^\?)\w+/gm));
}

/** The files of the tree whose content this clone does not have. */
export async function absentFiles(repo: Repository, tree: string): Promise<Entry[]> {
  const absent = await absentBlobs(repo, tree);
  return absent.size > 0 ? (await lsTree(repo, "-r", tree)).filter(({ blob }) => absent.has(blob)) : [];
}

/** The tree without its absent files, for a command that would read them all. */
export async function presentTree(repo: Repository, tree: string): Promise<string> {
  const absent = await absentBlobs(repo, tree);
  if (absent.size === 0) return tree;
  // Latin-1 keeps the bytes of a name that is not UTF-8.
  const entries = (await gitBytes(repo, ["ls-tree", "-r", "-z", "--full-tree", tree])).toString("latin1").split("\0");
  const kept = entries.filter((entry) => !absent.has(/^\d+ blob (\w+)/.exec(entry)?.[1] ?? ""));
  const whole = withGitSettings(repo, { "core.sparseCheckout": "false", "index.sparse": "false" });
  return withScratchIndex(whole, "empty", async (scratch) => {
    await git(scratch, ["update-index", "-z", "--index-info"], { input: Buffer.from(kept.join("\0"), "latin1") });
    return git(scratch, WRITE_TREE);
  });
}

/** Gets those of the blobs that the clone lacks, in one fetch. They stay in the clone, as when git fetches them. */
export async function fetchBlobs(repo: Repository, blobs: readonly string[]): Promise<void> {
  if (blobs.length === 0 || !isPartialClone(repo)) return;
  const query = ["rev-list", "--objects", "--no-object-names", "--ignore-missing", "--missing=print", "--stdin"];
  const present = new Set((await git(repo, query, { input: asInput(blobs) })).split("\n"));
  const absent = unique(blobs).filter((blob) => !present.has(blob));
  if (absent.length === 0) return;

  const flags = ["--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none"];
  let failure = "it names no remote to fetch them from";
  for (const remote of await promisorRemotes(repo)) {
    const { code, stderr } = await runGit(
      repo,
      ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...flags, "--stdin", "--", remote],
      { input: asInput(absent), env: { GIT_OBJECT_DIRECTORY: join(repo.commonDir, "objects") } },
    );
    if (code === 0) return;
    failure = stderr.split("\n")[0] ?? "";
  }
  throw new QuorumError(
    `Cannot fetch the files that this partial clone lacks: ${failure}`,
    "\nMend that, then try again.",
  );
}

async function promisorRemotes(repo: Repository): Promise<string[]> {
  const keys = "^(remote\\..+\\.promisor|extensions\\.partialclone)$";
  const settings = (await tryGit(repo, ["config", "--get-regexp", keys])) ?? "";
  const lines = settings.matchAll(/^(?:remote\.(.+)\.promisor(?! false)|extensions\.partialclone (.+))/gm);
  return unique([...lines].flatMap(([, promisor, named]) => promisor ?? named ?? []));
}

/** The same for files of a tree. */
export async function fetchFiles(repo: Repository, tree: string, paths: readonly string[]): Promise<void> {
  if (!isPartialClone(repo)) return;
  const blobs: string[] = [];
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE) {
    const pathspecs = paths.slice(start, start + PATHS_AT_ONCE).map((path) => `:(literal)${path}`);
    for (const { blob } of await lsTree(repo, tree, "--", ...pathspecs)) blobs.push(blob);
  }
  await fetchBlobs(repo, blobs);
}
