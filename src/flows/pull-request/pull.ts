import { z } from "zod";
import { QuorumError } from "../../base/errors.ts";
import { tryGit } from "../../git/git.ts";
import { isShallow } from "../../git/repository.ts";
import type { GitHub } from "../../hosts/github/client.ts";
import { ALL_HISTORY, type Remote } from "../../hosts/github/remote.ts";

const SHA = z.string().regex(/^[0-9a-f]{40,64}$/);
const SIDE = z.object({ sha: SHA, repo: z.object({ full_name: z.string().optional() }).nullish() });
const PULL = z.object({
  number: z.int().positive(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  user: z.object({ login: z.string().optional() }).nullish(),
  head: SIDE,
  base: SIDE,
});

export type Pull = Readonly<z.infer<typeof PULL>>;

/** Reads a pull request as an event or the API describes it. */
export function parsePull(raw: unknown): Pull {
  const { data, error } = PULL.safeParse(raw);
  if (data) return data;
  throw new QuorumError(
    `GitHub's description of the pull request lacks a valid \`${error.issues[0]?.path.join(".")}\`.`,
    "Check GITHUB_EVENT_PATH and GITHUB_API_URL.",
  );
}

const askPull = (github: GitHub, number: number): Promise<{ head?: { sha?: string } }> =>
  github.read("pull-requests", "GET /repos/{owner}/{repo}/pulls/{number}", { number });

export const readPull = async (github: GitHub, number: number): Promise<Pull> =>
  parsePull({ number, ...(await askPull(github, number)) });

/** The pull request's head now, as far as GitHub tells. */
export const readHead = async (github: GitHub, { number, head }: Pull): Promise<string> =>
  (await askPull(github, number).catch(() => undefined))?.head?.sha ?? head.sha;

export const isFromFork = ({ head, base }: Pull): boolean => head.repo?.full_name !== base.repo?.full_name;

/** Fetches what the review needs, and returns the commit from which GitHub's own diff runs. */
export async function fetchMergeBase(remote: Remote, github: GitHub, { base, head }: Pull): Promise<string> {
  await remote.fetch([head.sha]);
  // With history cut off, git may find no common commit or too old a one.
  if (await isShallow(remote.repo)) {
    const told = await askMergeBase(github, `${base.sha}...${head.sha}`);
    await (told ? remote.fetch([told]) : remote.fetch([base.sha, head.sha], ALL_HISTORY));
    if (told) return told;
  }
  const found = await tryGit(remote.repo, ["merge-base", base.sha, head.sha]);
  if (found) return found;
  throw new QuorumError("The pull request shares no history with its base.", "Rebase it on the base branch.");
}

async function askMergeBase(github: GitHub, range: string): Promise<string | undefined> {
  // Only the first page carries the diff, which GitHub may fail to make.
  const parameters = { range, per_page: 1, page: 2 };
  const answer = await github
    .read<{ merge_base_commit?: { sha?: string } }>("contents", "GET /repos/{owner}/{repo}/compare/{range}", parameters)
    .catch(() => undefined);
  return SHA.safeParse(answer?.merge_base_commit?.sha).data;
}
