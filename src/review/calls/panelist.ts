import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { remember, unique } from "../../base/collections.ts";
import type { Masker } from "../../base/secrets/masker.ts";
import type { ProgressListener } from "../../finding/progress.ts";
import type { ReviewerRecord } from "../../finding/report.ts";
import type { Answer, Question, Reviewer, Seat, SharedTree } from "../../reviewers/reviewer.ts";
import type { Settings } from "../../settings/options/table.ts";
import { paragraphs } from "../prompts/compose.ts";
import { onNewActivity } from "./activity.ts";
import { type Budget, leastCapFor, type Reservation } from "./budget.ts";
import { type Call, type CallFailure, mostTokensOf, type Outcome } from "./call.ts";
import { areUnchanged, type Lookup, lookUp, recordLookups } from "./lookups.ts";
import type { ReplyCache } from "./reply-cache.ts";
import { type CallRecord, recordOf } from "./usage.ts";

/** A seated reviewer behind the cache, the cost cap and the timeout, with an account of its calls. */
export type Panelist = Readonly<{
  seat: Seat;
  reviewer: Reviewer;
  ask: <Value extends object>(call: Call<Value>) => Promise<Outcome<Value>>;
  isCached: (call: Call<object>) => Promise<boolean>;
  /** The lowest cost cap under which the call would be made. */
  leastCap: (call: Call<object>) => number;
  record: () => ReviewerRecord;
}>;

/** What all panelists of a review share. */
type Shared = Readonly<{
  settings: Settings;
  cache: ReplyCache;
  budget: Budget | undefined;
  masker: Masker;
  tree: SharedTree;
  /** The git id of the reviewed tree, for cache keys. */
  treeId: string;
  notices: Set<string>;
  onProgress: ProgressListener | undefined;
  signal: AbortSignal | undefined;
}>;

/** A reasoning model may send nothing for five minutes, and for longer where the user has raised the timeout for it. */
const LEAST_IDLE_SECONDS = 360;

const STOPPED: CallFailure = {
  kind: "call",
  reason: "The review was stopped, or ran out of time, before it answered.",
};

export function createPanelist(seat: Seat, reviewer: Reviewer, shared: Shared): Panelist {
  const { settings, cache, budget, masker, tree, treeId, notices, onProgress, signal } = shared;
  const inTurn = pLimit(settings.concurrency);
  const calls: CallRecord[] = [];
  const { worstCase, reads } = reviewer;
  /** For each set of instructions, how many calls were queued and how many of them have started. */
  const turns = new Map<string, { queued: number; started: number }>();
  const leastCap = (call: Call<object>): number => (worstCase ? leastCapFor(worstCase, mostTokensOf(call)) : 0);
  const overBudget: CallFailure = {
    kind: "over-budget",
    reason: `The cost cap of $${settings.maxCost} (max-cost) leaves no room for the call. Raise it: --dry-run names one that fits.`,
  };
  const timedOut: CallFailure = {
    kind: "call",
    reason: `No answer within the timeout of ${settings.timeout} s. Raise --timeout, or lower --effort.`,
  };

  const readsUnseen = (explores: boolean): boolean => reads === undefined || (reads === "a copy" && explores);

  const keyOf = (call: Call<object>, explores: boolean): unknown => [
    seat.name,
    reviewer.identity,
    call.instructions,
    call.prompt,
    call.schema,
    explores,
    readsUnseen(explores) && treeId,
  ];

  function read<Value extends object>(call: Call<Value>, text: string): Outcome<Value> {
    const reading = call.read(text);
    if (!("failure" in reading)) return { reply: reading };
    const reason = reviewer.hideSecrets?.(reading.failure) ?? reading.failure;
    return { failure: { kind: "call", reason }, partial: reading.partial };
  }

  async function fromCache<Value extends object>(call: Call<Value>): Promise<Outcome<Value> | undefined> {
    // A tight cost cap turns exploring off. A reply made that way is reused only by runs that also have a cap.
    for (const explores of unique([Boolean(call.explores), Boolean(call.explores && !budget)])) {
      const cached = cache.get(keyOf(call, explores));
      const outcome = cached && (await areUnchanged(tree, cached.lookups)) ? read(call, cached.text) : undefined;
      if (!outcome || "failure" in outcome) continue;
      if (cached?.notice) notices.add(cached.notice);
      return outcome;
    }
    return undefined;
  }

  // A program may have read a secret by itself, and repeat it in its reply or its error.
  const fail = (failure: CallFailure): Outcome<never> => ({
    failure: { ...failure, reason: masker.maskKnown(failure.reason) },
  });

  async function accept<Value extends object>(
    call: Call<Value>,
    answer: Extract<Answer, { text: string }>,
    explores: boolean,
    seen: readonly Lookup[],
  ): Promise<Outcome<Value>> {
    const text = masker.maskKnown(answer.text);
    const notice = answer.notice && masker.maskKnown(answer.notice);
    if (notice) notices.add(notice);
    const outcome = read(call, text);
    if ("failure" in outcome || !settings.cache) return outcome;
    // We cannot see what this reviewer read, so its reply holds only for the same tree with the same exclusions.
    const lookups = readsUnseen(explores) ? [await lookUp(tree, { method: "list", args: [] })] : seen;
    cache.set(keyOf(call, explores), { text, lookups, notice });
    return outcome;
  }

  function decline(call: Call<object>, failure: CallFailure): Outcome<never> {
    calls.push({ stage: call.stage, failure });
    return { failure };
  }

  async function askInTime(question: Omit<Question, "signal">): Promise<Answer & { cutShort?: CallFailure }> {
    const clock = new AbortController();
    const timer = setTimeout(() => clock.abort(), settings.timeout * 1000);
    const answer = await reviewer.ask({
      ...question,
      signal: AbortSignal.any(signal ? [clock.signal, signal] : [clock.signal]),
    });
    clearTimeout(timer);
    if ("text" in answer) return answer;
    if (clock.signal.aborted) return { ...answer, cutShort: timedOut };
    return signal?.aborted ? { ...answer, cutShort: STOPPED } : answer;
  }

  async function send<Value extends object>(
    call: Call<Value>,
    sharesInstructions: boolean,
    reservation?: Reservation,
  ): Promise<Outcome<Value>> {
    const { stage, instructions, schema } = call;
    const explores = Boolean(call.explores) && (reservation?.mayExplore ?? true);
    const recorded = recordLookups(tree);
    // Agents get the tree object itself, because their one copy on disk is looked up by that object.
    const toExplore = reads === "through tools" ? recorded.tree : tree;
    onProgress?.({ type: "call-started", reviewer: seat.name, stage });
    const startedAt = performance.now();
    const sent = { requests: 0, bytes: 0 };
    const answer = await askInTime({
      instructions,
      sharesInstructions,
      prompt: paragraphs(call.prompt, call.hints),
      schema,
      tree: explores ? toExplore : undefined,
      mayContinue: reservation?.mayContinue,
      maxOutputTokens: reservation?.maxOutputTokens,
      allowance: reservation?.allowance,
      idleSeconds: settings.idleTimeout ?? Math.max(LEAST_IDLE_SECONDS, settings.timeout / 2),
      onRequest: (bytes) => {
        sent.requests++;
        sent.bytes += bytes;
      },
      onActivity:
        onProgress &&
        onNewActivity(masker, (activity) =>
          onProgress({ type: "call-activity", reviewer: seat.name, stage, activity }),
        ),
    });
    const endedAt = performance.now();
    reservation?.release();

    const outcome =
      "text" in answer
        ? await accept(call, answer, explores, await recorded.lookups())
        : fail(answer.cutShort ?? answer.failure);
    const failure = "failure" in outcome ? outcome.failure : undefined;
    calls.push({ stage, failure, spent: { ...answer.usage, startedAt, endedAt } });
    onProgress?.({
      type: "call-ended",
      reviewer: seat.name,
      stage,
      failure: failure?.reason ?? null,
      ms: Math.round(endedAt - startedAt),
      ...sent,
    });
    return outcome;
  }

  async function sendIfWorthIt<Value extends object>(
    call: Call<Value>,
    sharesInstructions: boolean,
  ): Promise<Outcome<Value>> {
    const fatal = calls.find(({ failure }) => failure?.kind === "fatal")?.failure;
    if (fatal || signal?.aborted) return decline(call, fatal ?? STOPPED);
    if (!budget || !worstCase || worstCase(1, 1) === 0) return send(call, sharesInstructions);
    const need = { worstCase, inputTokens: mostTokensOf(call), wantsToExplore: Boolean(call.explores) };
    const reservation = await budget(need);
    return reservation ? send(call, sharesInstructions, reservation) : decline(call, overBudget);
  }

  function enqueue<Value extends object>(call: Call<Value>): Promise<Outcome<Value>> {
    const turn = remember(turns, call.instructions, () => ({ queued: 0, started: 0 }));
    turn.queued++;
    return inTurn(async () => {
      // Waits one turn, so that `queued` counts all the calls that were asked together.
      await setImmediate();
      // A provider's prompt cache helps only calls that start later: the first call fills it, and the queued ones read it.
      const place = turn.started++;
      const { concurrency } = settings;
      return sendIfWorthIt(call, place === 0 ? turn.queued > concurrency : place >= concurrency);
    });
  }

  return {
    seat,
    reviewer,
    isCached: async (call) => (await fromCache(call)) !== undefined,
    leastCap,
    record: () => recordOf(seat.name, calls),
    ask: async (call) => {
      const cached = await fromCache(call);
      if (cached) calls.push({ stage: call.stage });
      return cached ?? enqueue(call);
    },
  };
}
