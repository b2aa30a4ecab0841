import type { PullRequest, User } from "../../hosts/host.ts";

/**
 * Whether a user has write access, or undefined if that is unknown. Even if the host does not tell, an author who
 * pushed a branch to the repository itself has it.
 */
export async function hasWriteAccess(pull: PullRequest, user: User): Promise<boolean | undefined> {
  if (user === undefined) return undefined;
  return (await pull.mayWrite(user)) ?? ((user === pull.author && !pull.isFromFork) || undefined);
}
