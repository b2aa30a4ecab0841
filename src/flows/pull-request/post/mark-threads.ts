import type { PullRequest } from "../../../hosts/host.ts";
import type { Tracked } from "../../tracking/tracked.ts";
import type { OwnThread } from "../memory/history.ts";
import { restate } from "./inline-comments.ts";

/** A thread whose comment no longer says which of its findings are fixed, with those findings as they are now. */
export type Outdated = Readonly<{ thread: OwnThread; now: readonly Tracked[] }>;

const isFixed = ({ state }: Tracked): boolean => state === "fixed";

export function findOutdated(threads: readonly OwnThread[], findings: readonly Tracked[]): Outdated[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  return threads.flatMap((thread) => {
    const now = thread.findings.map((finding) => byId.get(finding.id) ?? finding);
    return now.map(isFixed).join() === thread.findings.map(isFixed).join() ? [] : { thread, now };
  });
}

/** Opens the threads of findings that came back. Returns the ids of those whose thread stays resolved. */
export async function reopenThreads(pull: PullRequest, outdated: readonly Outdated[]): Promise<Set<string>> {
  const stuck = new Set<string>();
  for (const { thread, now } of outdated) {
    const back = now.filter((finding, index) => !isFixed(finding) && thread.findings[index]?.state === "fixed");
    if (back.length === 0 || thread.isResolved === false) continue;
    if (await pull.resolve?.(thread, false)) continue;
    for (const { id } of back) stuck.add(id);
  }
  return stuck;
}

/**
 * Says in each comment what is fixed, and resolves its thread where the token allows. Call it after the summary
 * is written: a resolved thread of a finding that still counts as open would read as a dismissal.
 */
export async function markThreads(pull: PullRequest, outdated: readonly Outdated[]): Promise<void> {
  let mayResolve = true;
  for (const { thread, now } of outdated) {
    await pull.edit(thread, pull.dialect.escape(restate(thread.body, now)));
    if (mayResolve && thread.isResolved === false && now.every(isFixed)) {
      mayResolve = (await pull.resolve?.(thread, true)) ?? false;
    }
  }
}
