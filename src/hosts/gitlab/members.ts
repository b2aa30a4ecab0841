import { remember } from "../../base/collections.ts";
import { HostError, type PullRequest, type User } from "../host.ts";
import type { GitLab } from "./client.ts";

export type Account = Readonly<{ id: number; username: string }>;

export type Members = Pick<PullRequest, "mayWrite"> &
  Readonly<{
    /** Also notes the account's id, as GitLab takes no name when it is asked for a role. */
    nameOf: (account: Account | null | undefined) => User;
  }>;

const DEVELOPER = 30;
/** Each person costs a request, and very many commenters must not use up the token's rate limit. */
const MOST_USERS_ASKED = 50;

export function connectMembers(gitlab: GitLab): Members {
  const ids = new Map<string, number>();
  const answers = new Map<number, Promise<boolean | undefined>>();
  // `all` includes the roles that come from a group.
  const ask = (id: number): Promise<boolean | undefined> =>
    gitlab.read<{ access_level: number; state?: string; membership_state?: string }>(`members/all/${id}`).then(
      (member) =>
        member.access_level >= DEVELOPER && member.state !== "blocked" && member.membership_state !== "awaiting",
      (error) => (error instanceof HostError && error.answer.status === 404 ? false : undefined),
    );
  return {
    nameOf(account) {
      if (account) ids.set(account.username, account.id);
      return account?.username;
    },
    async mayWrite(user) {
      const id = ids.get(user);
      if (id === undefined || (!answers.has(id) && answers.size >= MOST_USERS_ASKED)) return undefined;
      return remember(answers, id, () => ask(id));
    },
  };
}
