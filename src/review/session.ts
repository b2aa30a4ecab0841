import { createMasker, type Masker } from "../base/secrets/masker.ts";
import { listOf } from "../base/text.ts";
import { languageOf } from "../code/languages/languages.ts";
import { openImpactThread } from "../code/thread.ts";
import type { CodeIndex, Impact } from "../finding/impact.ts";
import { CHECKS, type NotReviewed } from "../finding/report.ts";
import type { FileDiff } from "../git/change/file-diff.ts";
import { openReviewer } from "../reviewers/open-reviewer.ts";
import type { Reviewer, Seat } from "../reviewers/reviewer.ts";
import { isEnoughToExplore } from "../settings/effort.ts";
import { secretsOfEndpoints } from "../settings/endpoint-secrets.ts";
import { createBudget } from "./calls/budget.ts";
import { createPanelist, type Panelist } from "./calls/panelist.ts";
import { openReplyCache } from "./calls/reply-cache.ts";
import { checkStreams } from "./checks/check-streams.ts";
import { type Proof, scanAddedLines } from "./checks/checks.ts";
import { type Briefing, prepareBriefing } from "./gather/briefing.ts";
import { type FollowUp, prepareFollowUp } from "./gather/follow-up.ts";
import type { Leads } from "./gather/gather.ts";
import { openSource, type Source } from "./gather/source.ts";
import { traceImpact } from "./gather/trace-impact.ts";
import type { ReviewRequest } from "./request.ts";
import { withinLineLimit } from "./select/line-limit.ts";
import { type Selection, selectFiles } from "./select/select.ts";

/** Everything that the stages of one review share. */
export type Session = Readonly<{
  request: ReviewRequest;
  selection: Selection;
  /** What goes to the panel: masked, riskiest first. */
  toSend: readonly FileDiff[];
  /** The same, as the runs under the line limit cut it. Each portion has its own batches, so their replies stay cached. */
  portions: readonly (readonly FileDiff[])[];
  /** `linesRead` counts the changed lines of the file that were sent, in this run or before. */
  overLimit: readonly (NotReviewed & Readonly<{ linesRead: number }>)[];
  proofs: readonly Proof[];
  masker: Masker;
  source: Source;
  briefing: Briefing;
  followUp: FollowUp;
  panelists: readonly Panelist[];
  mayExplore: boolean;
  impact: Promise<Impact>;
  /** What may be shown beside each file of `portions`. */
  leads: Leads;
  /** Grows as the calls go on. */
  notices: ReadonlySet<string>;
}>;

export async function withSession<T>(request: ReviewRequest, use: (session: Session) => Promise<T>): Promise<T> {
  const paths = request.change.files.flatMap(({ before }) => (before && languageOf(before.path) ? before.path : []));
  const hasWork = request.config.settings.impact && paths.length > 0;
  const impactThread = request.impactThread ?? openImpactThread();
  if (hasWork) impactThread.warmUp(paths);
  return withReviewers(request, impactThread.indexOf(request.change), use).finally(impactThread.close);
}

async function withReviewers<T>(
  request: ReviewRequest,
  index: CodeIndex,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { change, config, onProgress, signal } = request;
  const { settings } = config;
  const seats = request.seats.filter((seat) => seat.kind !== CHECKS);
  const open = async (seat: Seat): Promise<[Seat, Reviewer]> => [
    seat,
    await openReviewer(seat, {
      env: { ...config.env, ...seat.env },
      cwd: config.cwd,
      effort: settings.effort,
      maxCost: settings.maxCost,
      prices: settings.price,
    }),
  ];
  // Providers load while git works.
  const [selected, reviewers] = await Promise.all([selectFiles(change, config), Promise.all(seats.map(open))]);
  const impact = traceImpact(request, selected.allDiffs, index);
  const cache = openReplyCache(config.env, settings.cache);
  try {
    const env = Object.assign({}, config.env, ...seats.map((seat) => seat.env));
    const masker = createMasker(env, secretsOfEndpoints(env));
    const added = await scanAddedLines(selected.toCheck, masker);
    const streamed = await checkStreams(change.repo, selected.toStream);
    const proofs = [...added, ...streamed.proofs];
    const unchecked = new Set(streamed.unchecked.map(({ file }) => file));
    const others = selected.notReviewed.filter(({ file }) => !unchecked.has(file));
    const selection = { ...selected, notReviewed: [...streamed.unchecked, ...others] };
    const source = openSource(change, selection.allDiffs, config.exclusions, masker, index);
    const followUp = await prepareFollowUp(request, selection.diffs);
    const unread = seats.length ? selection.diffs.filter((diff) => !followUp.settled.has(diff.path)) : [];
    const briefing = await prepareBriefing(request, unread, source, masker);
    const budget = settings.maxCost === undefined ? undefined : createBudget(settings.maxCost, settings.effort);
    const notices = new Set([...config.notices, ...briefing.notices]);
    const onNotice = (notice: string): void => void notices.add(notice);
    const facilities = {
      settings,
      cache,
      budget,
      masker,
      tree: source.tree,
      treeId: change.after,
      onNotice,
      onProgress,
      signal,
    };
    const unpriced = reviewers
      .filter(([, reviewer]) => budget && reviewer.priceOf(1, 1) === null)
      .map(([seat]) => seat.name);
    if (unpriced.length) onNotice(`The cost cap (max-cost) cannot hold for ${listOf(unpriced)}: the price is unknown.`);
    const session: Session = {
      request,
      selection,
      toSend: [],
      portions: [],
      overLimit: [],
      proofs,
      masker,
      source,
      briefing,
      followUp,
      panelists: reviewers.map(([seat, reviewer]) => createPanelist(seat, reviewer, facilities)),
      mayExplore: settings.explore && isEnoughToExplore(settings.effort),
      impact,
      leads: new Map(),
      notices,
    };
    return await use(await withinLineLimit(session, unread));
  } finally {
    await Promise.all(reviewers.map(([, reviewer]) => reviewer.close?.()));
    cache.prune();
  }
}
