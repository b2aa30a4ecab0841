import { QuorumError } from "../../base/errors.ts";
import { listOf } from "../../base/text/text.ts";
import type { ChangeSpec } from "./change.ts";

/** Which change to look at. With nothing set: all uncommitted work, new files included. */
export type ChangeChoice = Readonly<{
  staged?: boolean | undefined;
  unstaged?: boolean | undefined;
  /** All that differs from where this branch left the default branch, or `base`, uncommitted work included. */
  branch?: boolean | undefined;
  /** These files or folders as they stand, changed or not. `true` takes them from `paths`. */
  whole?: boolean | readonly string[] | undefined;
  /** One commit, against its first parent. */
  commit?: string | undefined;
  /** The commits since the merge base of `base` and `head`. */
  base?: string | undefined;
  head?: string | undefined;
  /** Only these files or folders. */
  paths?: readonly string[] | undefined;
}>;

function refuseConflicts(choice: ChangeChoice): void {
  const { branch, base, head } = choice;
  const named = (["staged", "unstaged", "whole", "commit", branch ? "branch" : "base"] as const).filter(
    (name) => (choice[name] ?? false) !== false,
  );
  if (named.length > 1) {
    throw new QuorumError(`${listOf(named.map((name) => `--${name}`))} name different changes.`, "Use one of them.");
  }
  if (head !== undefined && branch) {
    throw new QuorumError("--branch ends at your work tree, so it takes no --head.", "Use `--base REF --head REF`.");
  }
  if (head !== undefined && base === undefined) {
    throw new QuorumError("--head needs --base.", "Add `--base REF`, or review one commit with `--commit`.");
  }
}

export function chooseChange(choice: ChangeChoice): ChangeSpec {
  refuseConflicts(choice);
  const { branch, whole, commit, base, head, paths } = choice;
  if (whole) {
    const files = [...(whole === true ? [] : [whole].flat()), ...(paths ?? [])];
    if (files.length > 0) return { kind: "whole", paths: files };
    throw new QuorumError("--whole needs a path.", "Name files or folders, as in `quorum --whole src/cart.ts`.");
  }
  if (branch) return { kind: "branch", base, paths };
  if (commit !== undefined) return { kind: "commit", revision: commit, paths };
  if (base !== undefined) return { kind: "range", base, head: head ?? "HEAD", paths };
  if (choice.staged) return { kind: "staged", paths };
  return { kind: choice.unstaged ? "unstaged" : "uncommitted", paths };
}
