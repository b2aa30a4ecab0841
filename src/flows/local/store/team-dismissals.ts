import { appendFile, lstat, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { withLock } from "../../../base/files/versioned-file.ts";
import { editTeamFile } from "../../../finding/dismissals/edit-team-file.ts";
import { readTeamFile } from "../../../finding/dismissals/read-team-file.ts";
import { TEAM_FILE, type TeamDismissal } from "../../../finding/dismissals/team-dismissal.ts";
import { tryGit } from "../../../git/git.ts";
import { readFiles } from "../../../git/read-tree.ts";
import type { Repository } from "../../../git/repository.ts";
import { readRepositoryFile } from "../../../settings/repository-files.ts";

const ATTRIBUTES_FILE = ".quorum/.gitattributes";
/** A file that two branches both create conflicts whatever it holds, unless git is told to keep both sides. */
const KEEP_BOTH = "/dismissals.yml merge=union";
const MOST_VERSIONS = 50;

/** The entries in the work tree, committed or not. */
export async function loadTeamDismissals(repo: Repository): Promise<TeamDismissal[]> {
  return readTeamFile((await readRepositoryFile(repo, undefined, TEAM_FILE)) ?? "").map(({ entry }) => entry);
}

/** The file as the latest commits that HEAD lacks have it, on any branch that this clone knows. */
async function otherVersions(repo: Repository): Promise<string[]> {
  const range = ["--ignore-missing", "--branches", "--remotes", "--not", "HEAD"];
  const listed = await tryGit(repo, ["rev-list", `--max-count=${MOST_VERSIONS}`, ...range, "--", TEAM_FILE]);
  const texts: string[] = [];
  for (const commit of listed?.match(/\w+/g) ?? [])
    texts.push(...(await readFiles(repo, commit, [TEAM_FILE])).values());
  return texts;
}

/** A link in a stranger's repository could lead the write to any file of the user's. */
async function refuseLinks(repo: Repository, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    if ((await lstat(join(repo.root, path)).catch(() => undefined))?.isSymbolicLink())
      throw new QuorumError(`${path} is a link, and Quorum does not write through one.`, "Put a copy in its place.");
  }
}

export async function changeTeamDismissals(
  repo: Repository,
  edit: Readonly<{ add: readonly TeamDismissal[] } | { remove: readonly string[] }>,
): Promise<void> {
  const [path, attributes] = [join(repo.root, TEAM_FILE), join(repo.root, ATTRIBUTES_FILE)];
  await refuseLinks(repo, [dirname(TEAM_FILE), TEAM_FILE, ATTRIBUTES_FILE]);
  const others = "add" in edit ? await otherVersions(repo) : [];
  const { default: writeAtomically } = await import("write-file-atomic");
  await withLock(join(repo.gitDir, "quorum", "team-dismissals"), async () => {
    const old = await readTextFile(path);
    const text = editTeamFile(old ?? "", { ...edit, others });
    const rules = (await readTextFile(attributes)) ?? "";
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeAtomically(path, text);
      if (old === undefined && !rules.includes("dismissals.yml"))
        await appendFile(attributes, `${/[^\n]$/.test(rules) ? "\n" : ""}${KEEP_BOTH}\n`);
    } catch (error) {
      throw new QuorumError(`Cannot write ${TEAM_FILE}: ${messageOf(error)}.`, "Make its folder writable.");
    }
  });
}
