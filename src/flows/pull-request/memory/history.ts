import { type Comment, HostError, type LimitedTrust, type PullRequest, type Thread } from "../../../hosts/host.ts";
import { readMarker } from "../../../hosts/marker.ts";
import type { Tracked } from "../../tracking/tracked.ts";
import { applyDismissals } from "./dismissals.ts";
import { type Memory, readCommentMarker, readMemory } from "./memory.ts";

/** A thread that Quorum started, with the findings that its first comment records. */
export type OwnThread = Thread & Readonly<{ findings: readonly Tracked[] }>;

/** What Quorum has posted so far, and how people answered. */
export type History = Readonly<{
  summary?: Comment | undefined;
  memory?: Memory | undefined;
  threads: readonly OwnThread[];
  findings: readonly Tracked[];
  /** Everything on the pull request, by whomever. */
  said: Readonly<{ comments: readonly Comment[]; threads: readonly Thread[] }>;
  /** A finding has been dismissed, withdrawn or opened again since the summary was written. */
  isSummaryBehind?: boolean;
  /** A fork may have written the records. They then only keep findings from being posted twice. */
  isForgeable?: boolean;
  notices: readonly string[];
  /** Why nothing may be posted now, if that is so. */
  blocked?: Readonly<{ code: "new-head" | "unreadable"; message: string }> | undefined;
}>;

export const ownThreads = (threads: readonly Thread[]): OwnThread[] =>
  threads.flatMap((thread) => {
    const findings = thread.isOwn && readCommentMarker(thread.body)?.findings;
    return findings ? { ...thread, findings } : [];
  });

export const threadsById = (threads: readonly OwnThread[]): Map<string, OwnThread> =>
  new Map(threads.flatMap((thread) => thread.findings.map(({ id }) => [id, thread] as const)));

const trustNotice = (trust: LimitedTrust): string =>
  `A fork's workflow can comment under Quorum's account, so this required check reads the whole change in each run, and no ${trust === "nothing" ? "dismissal or " : ""}withdrawal counts. To change that, give it the token of an account of its own, in a job that a fork cannot edit.`;

/** If the host cannot be read now, `earlier` stands in. Nothing may be posted then, as it could be a repeat. */
export async function readHistory(pull: PullRequest, earlier?: History): Promise<History> {
  try {
    const now = await pull.read();
    const summary = now.comments.find(({ isOwn, body }) => isOwn && readMarker("summary", body));
    const memory = summary && readMemory(summary.body);
    const threads = ownThreads(now.threads);
    // The summary is written last, so its record of a finding is the newer one.
    const records = [...threads.flatMap((thread) => thread.findings), ...(memory?.findings ?? [])];
    const recorded = [...new Map(records.map((finding) => [finding.id, finding])).values()];
    const { limitedTrust } = now;
    const { findings, notices } = await applyDismissals(pull, recorded, threadsById(threads), now, limitedTrust);
    const message = `Nothing was posted: the pull request has moved on from ${pull.head.slice(0, 7)} to ${now.head.slice(0, 7)}.`;
    const blocked = now.head === pull.head ? undefined : ({ code: "new-head", message } as const);
    const isSummaryBehind = findings.some(({ state }, index) => state !== recorded[index]?.state);
    return {
      summary,
      memory,
      threads,
      findings,
      said: now,
      isSummaryBehind,
      isForgeable: limitedTrust !== undefined,
      notices: [...notices, ...now.notices, ...(limitedTrust ? [trustNotice(limitedTrust)] : [])],
      blocked,
    };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    const message = `Nothing was posted, as the earlier comments cannot be read. ${error.message}`;
    return {
      threads: [],
      findings: [],
      said: { comments: [], threads: [] },
      notices: [],
      ...earlier,
      blocked: { code: "unreadable", message },
    };
  }
}
