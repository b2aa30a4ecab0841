import type { Environment } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import type { Dialect } from "../render/markdown/dialect.ts";
import type { RemoteAccess } from "./remote.ts";

/** A user's name on the host. Undefined where the host names nobody, as for a deleted account. */
export type User = string | undefined;

/** A repository on a server that the user or the CI named, and the token for that server. */
export type HostedRepository = Omit<RemoteAccess, "fetchAdvice">;

/** A row of the table in `hosts.ts`. `env` is the user's or the CI's: no address in it comes from a repository's file. */
export type Host = Readonly<{
  /** Its value of the `host` setting. */
  id: string;
  name: string;
  /** Whether this host's own CI runs the process. */
  isItsJob: (env: Environment) => boolean;
  /** The root of the only server that gets the token. Undefined if none is named and the host has no usual one. */
  serverUrl: (env: Environment) => string | undefined;
  /** Whether that is only the usual server, so that the token may be for another. */
  isServerAssumed?: (env: Environment) => boolean;
  /** What to do if no remote leads to that server. It may stand beside other hosts' advice, so it names the host. */
  serverAdvice: string;
  /** The repository that a variable names, which then counts before the remotes. */
  repository: (env: Environment) => string | undefined;
  token: (env: Environment) => string | undefined;
  tokenAdvice: string;
  /** Whether an account that it marks as a program's can comment only where the repository's owners let it. */
  vetsBots: boolean;
  /** The numbers of the pull requests that were last updated, open or not. `count` is from 1 to 50. */
  listRecent: (env: Environment, hosted: HostedRepository, count: number) => Promise<number[]>;
  /** `described` is the pull request as a CI's event holds it. Without it, the host is asked. */
  open: (env: Environment, hosted: HostedRepository, number: number, described?: object) => Promise<PullRequest>;
}>;

export type Comment = Readonly<{
  id: number;
  body: string;
  author: User;
  /** Written by the account that Quorum posts with. */
  isOwn: boolean;
  /** Written by an account that the host marks as a program's. */
  isBot: boolean;
  url: string | undefined;
}>;

export type Issue = Readonly<{ title: string; body: string }>;

/** A comment on lines of the diff. Only its pull request's author and people with write access can resolve it. */
export type Thread = Comment &
  Readonly<{
    replies: readonly Comment[];
    /** Its file, and its last line in the head. The line is undefined if the host does not tell, as when it is outdated. */
    place?: Readonly<{ path: string; line: number | undefined }> | undefined;
    /** Undefined if the host does not tell. */
    isResolved?: boolean | undefined;
    resolvedBy?: User;
  }>;

/** A line of the diff. In a version that lacks it, it has the number of the line that follows, or 0 if that is empty. */
export type DiffLine = Readonly<{ kind: "added" | "removed" | "unchanged"; oldLine: number; newLine: number }>;

/** Lines of one hunk of the diff, both ends included, counted in the version that `side` names. */
export type Anchor = Readonly<{
  path: string;
  oldPath: string;
  side: "old" | "new";
  first: number;
  last: number;
  /** Where `first` and `last` stand in both versions. */
  ends: readonly [DiffLine, DiffLine];
}>;

/**
 * What to believe of Quorum's own comments, where a fork's workflow can write and edit them too: only which findings
 * people have dismissed, or nothing.
 */
export type LimitedTrust = "dismissals" | "nothing";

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
  isDraft: boolean;
  labels: readonly string[];
  /** The commit to review, and the tip of the branch that it is to join. */
  head: string;
  base: string;
  dialect: Dialect;
  remote: RemoteAccess;
  /** The commit from which the host's own diff runs, if it tells. This saves a shallow clone from fetching history. */
  mergeBase?: () => Promise<string | undefined>;
  /** The pull request as it is now. `notices` tell the user what the host would not show. */
  read: () => Promise<{
    head: string;
    comments: Comment[];
    threads: Thread[];
    notices: string[];
    limitedTrust?: LimitedTrust | undefined;
  }>;
  /** Starts threads, under the heading `note` if the host groups them. Returns the new threads, and any refusals. */
  post: (drafts: readonly Draft[], note: string) => Promise<(Thread | HostError)[]>;
  comment: (body: string) => Promise<Comment>;
  /** Answers in a thread. As with every write, the body's first line must be a marker that no other reply there has. */
  reply: (thread: Thread, body: string) => Promise<Comment>;
  edit: (comment: Comment | Thread, body: string) => Promise<unknown>;
  /** False if the host did not allow it. */
  resolve?: (thread: Thread, isResolved: boolean) => Promise<boolean>;
  /** Who reacted to a thread's first comment with a thumbs-down. */
  thumbsDown: (thread: Thread) => Promise<User[]>;
  /** Whether a user may write to the repository. Undefined if the host does not tell. */
  mayWrite: (user: string) => Promise<boolean | undefined>;
  /** An issue of the same repository. Undefined if that number is no issue's, or the token cannot see it. */
  readIssue: (number: number) => Promise<Issue | undefined>;
}>;

/** What it takes to review a pull request without posting. */
export type PullRange = Pick<PullRequest, "title" | "body" | "isFromFork" | "head" | "base" | "remote" | "mergeBase">;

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
