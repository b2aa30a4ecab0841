import { HostError, type PullRequest } from "../host.ts";
import type { Gitea } from "./client.ts";

type Team = Readonly<{ permission?: string; units_map?: Readonly<Record<string, string>> | null }>;

/** Each person costs requests, so a pull request with very many commenters must not keep the run busy. */
const MOST_USERS_ASKED = 50;

const isWriting = (permission: string | undefined): boolean => ["write", "admin", "owner"].includes(permission ?? "");

const teamMayWrite = ({ permission, units_map }: Team): boolean =>
  permission === "owner" || permission === "admin" || isWriting(units_map?.["repo.code"]);

/**
 * Gitea tells a user's permission only to an administrator of the repository, which a job's token is not. Any token may
 * list who can be assigned: everyone with write access, but in an organisation also teams that only read.
 */
export function accessChecker(gitea: Gitea): PullRequest["mayWrite"] {
  const answers = new Map<string, Promise<boolean | undefined>>();
  let assignees: Promise<{ login: string }[]> | undefined;
  let doAllWrite: Promise<boolean> | undefined;

  async function infer(login: string): Promise<boolean | undefined> {
    assignees ??= gitea.list("assignees");
    if (!(await assignees).some((user) => user.login === login)) return false;
    doAllWrite ??= gitea.list<Team>("teams").then(
      (teams) => teams.every(teamMayWrite),
      // This is the answer for a repository that a person owns.
      (error) => error instanceof HostError && error.answer.status === 405,
    );
    return (await doAllWrite) || undefined;
  }
  const ask = (login: string): Promise<boolean | undefined> =>
    gitea
      .read<{ permission?: string }>(`collaborators/${encodeURIComponent(login)}/permission`)
      .then(({ permission }) => isWriting(permission))
      .catch(() => infer(login))
      .catch(() => undefined);

  return async (login) => {
    if (!answers.has(login) && answers.size < MOST_USERS_ASKED) answers.set(login, ask(login));
    return answers.get(login);
  };
}
