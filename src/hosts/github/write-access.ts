import type { GitHub } from "./client.ts";

/** Whether an account may write to the repository. Undefined if GitHub does not tell. */
export type MayWrite = (login: string) => Promise<boolean | undefined>;

/** A crowd must not use up the token's rate limit. */
const MOST_ASKED = 50;

/**
 * Asks once for each account, which needs only the metadata that every workflow's token may read.
 * A comment's `author_association` would not do: a `MEMBER` or a `COLLABORATOR` may have read access alone.
 */
export function accessChecker(github: GitHub): MayWrite {
  const route = "GET /repos/{owner}/{repo}/collaborators/{login}/permission";
  const answers = new Map<string, ReturnType<MayWrite>>();
  // GitHub reports the role `maintain` as `write`, and `triage` as `read`.
  const ask: MayWrite = (login) =>
    github.read<{ permission?: string }>("contents", route, { login }).then(
      ({ permission }) => (permission ? permission === "admin" || permission === "write" : undefined),
      () => undefined,
    );
  return async (login) => {
    if (!answers.has(login) && answers.size < MOST_ASKED) answers.set(login, ask(login));
    return answers.get(login);
  };
}
