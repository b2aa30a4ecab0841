import { languageOf } from "../code/languages/languages.ts";
import { openImpactThread } from "../code/thread.ts";
import type { NotReviewed } from "../finding/report.ts";
import type { FileDiff } from "../git/change/file-diff.ts";
import { isEnoughToExplore } from "../settings/effort.ts";
import { checkStreams } from "./checks/check-streams.ts";
import { type CheckHit, scanAddedLines } from "./checks/checks.ts";
import { type Briefing, prepareBriefing } from "./gather/briefing/briefing.ts";
import { type FollowUp, prepareFollowUp } from "./gather/briefing/follow-up.ts";
import type { Leads } from "./gather/gather.ts";
import { NO_RULES, rulesOfChange, type TeamRules } from "./gather/rules/team-rules.ts";
import type { ReviewRequest } from "./request.ts";
import { withinLineLimit } from "./select/line-limit.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

/** Everything that the stages of one review share. */
export type Session = Workspace &
  Readonly<{
    request: ReviewRequest;
    /** What goes to the panel: masked, riskiest first. */
    toSend: readonly FileDiff[];
    /** `toSend` in portions of `max-diff-lines`. Each has its own batches, so a re-run finds the earlier ones cached. */
    portions: readonly (readonly FileDiff[])[];
    /** `linesRead` counts the changed lines of the file that were sent, in this run or before. */
    overLimit: readonly (NotReviewed & Readonly<{ linesRead: number }>)[];
    hits: readonly CheckHit[];
    briefing: Briefing;
    followUp: FollowUp;
    mayExplore: boolean;
    /** What may be shown beside each file of `portions`. */
    leads: Leads;
  }>;

export async function withSession<T>(request: ReviewRequest, use: (session: Session) => Promise<T>): Promise<T> {
  const paths = request.change.files.flatMap(({ before }) => (before && languageOf(before.path) ? before.path : []));
  const hasWork = request.config.settings.impact && paths.length > 0;
  const impactThread = request.impactThread ?? openImpactThread();
  if (hasWork) impactThread.warmUp(paths);
  // Rules load while files are selected. A failure is met where they are awaited.
  const rules = request.seats.length > 0 ? rulesOfChange(request.change, request.config) : Promise.resolve(NO_RULES);
  rules.catch(() => {});
  const start = async (workspace: Workspace): Promise<T> => use(await prepare(request, workspace, await rules));
  return withWorkspace({ ...request, impactThread }, start, { withImpact: true });
}

async function prepare(request: ReviewRequest, workspace: Workspace, rules: TeamRules): Promise<Session> {
  const { selection, masker, panelists, notices } = workspace;
  const { settings } = request.config;
  const added = await scanAddedLines(selection.toCheck, masker);
  const streamed = await checkStreams(request.change.repo, selection.toStream);
  const unchecked = new Set(streamed.unchecked.map(({ file }) => file));
  const others = selection.notReviewed.filter(({ file }) => !unchecked.has(file));
  const followUp = await prepareFollowUp(request, selection.diffs);
  const unread = panelists.length ? selection.diffs.filter((diff) => !followUp.settled.has(diff.path)) : [];
  const briefing = await prepareBriefing(request, unread, rules, masker);
  for (const notice of briefing.notices) notices.add(notice);
  const session: Session = {
    ...workspace,
    request,
    selection: { ...selection, notReviewed: [...streamed.unchecked, ...others] },
    toSend: [],
    portions: [],
    overLimit: [],
    hits: [...added, ...streamed.hits],
    briefing,
    followUp,
    mayExplore: settings.explore && isEnoughToExplore(settings.effort),
    leads: new Map(),
  };
  return withinLineLimit(session, unread);
}
