import { createMasker, type Masker } from "../base/secrets/masker.ts";
import { listOf } from "../base/text/text.ts";
import type { CodeIndex } from "../code/questions.ts";
import { openImpactThread } from "../code/thread.ts";
import type { Impact } from "../finding/impact.ts";
import { CHECKS } from "../finding/report.ts";
import { openReviewer } from "../reviewers/open-reviewer.ts";
import type { Reviewer, Seat } from "../reviewers/reviewer.ts";
import { secretsOfEndpoints } from "../settings/endpoint-secrets.ts";
import { createBudget } from "./calls/budget.ts";
import { createPanelist, type Panelist } from "./calls/panelist.ts";
import { openReplyCache } from "./calls/reply-cache.ts";
import { NO_IMPACT, traceImpact } from "./gather/trace-impact.ts";
import type { ReviewRequest } from "./request.ts";
import { type Selection, selectFiles } from "./select/select.ts";
import { openSource, type Source } from "./source/source.ts";

/** What any question about a change needs: the code as models may see it, and the models under one cost cap. */
export type Workspace = Readonly<{
  selection: Selection;
  masker: Masker;
  source: Source;
  index: CodeIndex;
  /** Empty unless `withImpact` asked for it. */
  impact: Promise<Impact>;
  panelists: readonly Panelist[];
  /** Grows as the calls go on. */
  notices: Set<string>;
}>;

export async function withWorkspace<T>(
  request: ReviewRequest,
  use: (workspace: Workspace) => Promise<T>,
  { withImpact = false }: Readonly<{ withImpact?: boolean }> = {},
): Promise<T> {
  const { change, config, onProgress, signal, impactThread = openImpactThread() } = request;
  const { settings } = config;
  const { effort, maxCost } = settings;
  const seats = request.seats.filter((seat) => seat.kind !== CHECKS);
  const context = { env: config.env, cwd: config.cwd, effort, maxCost, prices: settings.price };
  const cache = openReplyCache(config.env, settings.cache);
  let opened: Readonly<{ seat: Seat; reviewer: Reviewer }>[] = [];
  try {
    const selection = await selectFiles(change, config);
    const index = impactThread.indexOf(change);
    // The first call waits for the call graph, so its thread gets to work before the providers load.
    const impact = withImpact ? traceImpact(request, selection.allDiffs, index) : Promise.resolve(NO_IMPACT);
    opened = await Promise.all(seats.map(async (seat) => ({ seat, reviewer: await openReviewer(seat, context) })));
    const env = Object.assign({}, config.env, ...seats.map((seat) => seat.env));
    const masker = createMasker(env, secretsOfEndpoints(env));
    const source = openSource(change, selection, config.exclusions, masker, index);
    const budget = maxCost === undefined ? undefined : createBudget(maxCost, effort);
    const notices = new Set(config.notices);
    const shared = { settings, cache, budget, masker, notices, onProgress, signal };
    const panelists = opened.map(({ seat, reviewer }) =>
      createPanelist(seat, reviewer, { ...shared, tree: source.tree, treeId: change.after }),
    );
    const unpriced = panelists.filter(({ reviewer }) => budget && reviewer.priceOf(1, 1) === null);
    const names = listOf(unpriced.map(({ seat }) => seat.name));
    if (names) notices.add(`The cost cap (max-cost) cannot hold for ${names}: the price is unknown.`);
    return await use({ selection, masker, source, index, impact, panelists, notices });
  } finally {
    impactThread.close();
    await Promise.all(opened.map(({ reviewer }) => reviewer.close?.()));
    cache.prune();
  }
}
