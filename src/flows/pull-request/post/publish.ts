import { isDeepStrictEqual } from "node:util";
import { sum, unique } from "../../../base/collections.ts";
import { countOf } from "../../../base/text/text.ts";
import { type Comment, HostError, type PullRequest } from "../../../hosts/host.ts";
import { readMarker } from "../../../hosts/marker.ts";
import { type History, ownThreads, threadsById } from "../memory/history.ts";
import { type ReadWithout, summaryMarker } from "../memory/memory.ts";
import type { InlineComment } from "./inline-comments.ts";
import { findOutdated, markThreads, reopenThreads } from "./mark-threads.ts";
import { renderSummary, type SummaryContent } from "./summary.ts";

/** What one run has to post. */
export type Update = Omit<SummaryContent, "dialect" | "links" | "problems"> &
  Readonly<{ comments: readonly InlineComment[]; readWithout: ReadWithout }>;

/** `summary` is undefined if it could not be written. */
export type Published = SummaryContent & Readonly<{ summary?: Comment | undefined }>;

/** Posts the new threads, then the summary, then what is fixed. A step that the host refuses does not stop the next. */
export async function publish(
  pull: PullRequest,
  history: History,
  update: Update,
  earlierProblems: readonly string[] = [],
): Promise<Published> {
  const { dialect } = pull;
  if (history.blocked) return { ...update, dialect, links: new Map(), problems: [history.blocked.message] };
  const problems = [...earlierProblems];
  const noting =
    (what: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof HostError)) throw error;
      // A missing permission stops every step alike, and is reported once.
      problems.push(error.code === "permission" ? error.message : `${what} ${error.message}`);
    };

  const refuse = noting("The inline comments could not be posted, so their findings are in the summary.");
  const results = (await postThreads(pull, update.comments).catch(refuse)) ?? [];
  const posted = results.flatMap((result) => (result instanceof HostError ? (refuse(result) ?? []) : result));
  const threadOf = threadsById([...history.threads, ...ownThreads(posted)]);
  const links = new Map([...threadOf].flatMap(([id, { url }]) => (url ? [[id, url]] : [])));
  const stuck = await reopenThreads(pull, findOutdated(history.threads, update.findings));
  const findings = update.findings.map((each) => (stuck.has(each.id) ? { ...each, isStillResolved: true } : each));
  const content = (): SummaryContent => ({ ...update, dialect, findings, links, problems: unique(problems) });

  const body = renderSummary(content(), summaryMarker(update.recap, findings, update.readWithout));
  const summary = await writeSummary(pull, history.summary, dialect.escape(body)).catch(
    noting("The summary could not be posted."),
  );
  if (summary)
    await markThreads(pull, findOutdated(history.threads, findings)).catch(
      noting("Fixed findings could not be marked."),
    );
  return { ...content(), summary };
}

async function postThreads(pull: PullRequest, comments: readonly InlineComment[]): ReturnType<PullRequest["post"]> {
  const count = countOf(sum(comments.map(({ findings }) => findings.length)), "new finding");
  const note = `Quorum has ${count} in ${pull.head.slice(0, 7)}. Its summary comment lists all that are open.`;
  return comments.length > 0 ? pull.post(comments, note) : [];
}

async function writeSummary(pull: PullRequest, old: Comment | undefined, body: string): Promise<Comment> {
  if (!old) return pull.comment(body);
  if (!isDeepStrictEqual(readMarker("summary", old.body), readMarker("summary", body))) await pull.edit(old, body);
  return old;
}
