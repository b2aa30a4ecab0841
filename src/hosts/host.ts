import { QuorumError } from "../base/errors.ts";
import type { Dialect } from "../render/markdown/dialect.ts";
import type { RemoteAccess } from "./remote.ts";

/** A user's name on the host. Undefined where the host names nobody, as for a deleted account. */
export type User = string | undefined;

/** `isOwn`: written by the account that Quorum posts with. */
export type Comment = Readonly<{ id: number; body: string; author: User; isOwn: boolean; url: string | undefined }>;

/** A comment on lines of the diff. Only its pull request's author and people with write access can resolve it. */
export type Thread = Comment &
  Readonly<{
    replies: readonly Comment[];
    /** Undefined if the host does not tell. */
    isResolved?: boolean | undefined;
    resolvedBy?: User;
  }>;

/** Lines of one hunk of the diff, both ends included, counted in the version that `side` names. */
export type Anchor = Readonly<{
  path: string;
  oldPath: string;
  side: "old" | "new";
  first: number;
  last: number;
  /** The number of `last` in the old version. Undefined for an added line. */
  oldLine: number | undefined;
}>;

/** A thread that is not posted yet. */
export type Draft = Readonly<{ anchor: Anchor; body: string }>;

/**
 * All that the pull request flow knows of a code host. Every failure is a `HostError`.
 * A write happens once: if its answer is lost, the host looks for its own comment with the same first line, the marker.
 */
export type PullRequest = Readonly<{
  title: string;
  body: string;
  author: User;
  isFromFork: boolean;
  /** The commit to review, and the tip of the branch that it is to join. */
  head: string;
  base: string;
  dialect: Dialect;
  remote: RemoteAccess;
  /** The commit from which the host's own diff runs, if it tells. This saves a shallow clone from fetching history. */
  mergeBase?: () => Promise<string | undefined>;
  /** The pull request as it is now. `notices` tell the user what the host would not show. */
  read: () => Promise<{ head: string; comments: Comment[]; threads: Thread[]; notices: string[] }>;
  /** Starts threads, under the heading `note` if the host groups them. Returns the new threads, and any refusals. */
  post: (drafts: readonly Draft[], note: string) => Promise<(Thread | HostError)[]>;
  comment: (body: string) => Promise<Comment>;
  edit: (comment: Comment | Thread, body: string) => Promise<unknown>;
  /** False if the host did not allow it. */
  resolve?: (thread: Thread, isResolved: boolean) => Promise<boolean>;
  /** Who reacted to a thread's first comment with a thumbs-down. */
  thumbsDown: (thread: Thread) => Promise<User[]>;
  /** Whether a user may write to the repository. Undefined if the host does not tell. */
  mayWrite: (user: string) => Promise<boolean | undefined>;
}>;

export class HostError extends QuorumError {
  constructor(
    /** `unsure`: no clear answer came, so a write may have succeeded. The others mean that the host did nothing. */
    readonly code: "permission" | "rate-limit" | "refused" | "unsure",
    problem: string,
    nextStep: string,
    /** The host's own answer, and how long it asked us to wait. */
    readonly answer: Readonly<{ status?: number; message?: string; waitSeconds?: number | undefined }> = {},
  ) {
    super(problem, nextStep);
  }
}
