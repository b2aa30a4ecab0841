import pLimit from "p-limit";
import type { ProgressListener } from "../../report/progress.ts";
import type { ReviewerRecord } from "../../report/report.ts";
import type { Answer, Question, Reviewer, Seat, SharedTree } from "../../reviewers/reviewer.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Settings } from "../../settings/options.ts";
import { paragraphs } from "../prompts/compose.ts";
import { type Allowance, type Budget, leastCapFor } from "./budget.ts";
import { type Call, type CallFailure, type Outcome, tokensOf } from "./call.ts";
import { type Entry, recordOf } from "./ledger.ts";
import type { ReplyCache } from "./reply-cache.ts";

/** A seated reviewer behind the cache, the cost cap and the timeout, with an account of its calls. */
export type Panelist = Readonly<{
  seat: Seat;
  reviewer: Reviewer;
  ask: <Reply extends object>(call: Call<Reply>) => Promise<Outcome<Reply>>;
  isCached: (call: Call<object>) => boolean;
  /** The lowest cost cap under which the call would be made. */
  leastCap: (call: Call<object>) => number;
  record: () => ReviewerRecord;
}>;

/** What all panelists of a review share. */
export type Facilities = Readonly<{
  settings: Settings;
  cache: ReplyCache;
  budget: Budget | undefined;
  masker: Masker;
  tree: SharedTree;
  onNotice: (notice: string) => void;
  onProgress: ProgressListener | undefined;
  signal: AbortSignal | undefined;
}>;

const STOPPED: CallFailure = {
  kind: "call",
  reason: "The review was stopped, or ran out of time, before it answered.",
};

export function createPanelist(seat: Seat, reviewer: Reviewer, facilities: Facilities): Panelist {
  const { settings, cache, budget, masker, tree, onNotice, onProgress, signal } = facilities;
  const inTurn = pLimit(settings.concurrency);
  const entries: Entry[] = [];
  const price = (input: number, output: number): number => reviewer.priceOf(input, output) ?? 0;
  const leastCap = (call: Call<object>): number => leastCapFor(price, tokensOf(call));
  const overBudget: CallFailure = {
    kind: "over-budget",
    reason: `The cost cap of $${settings.maxCost} (max-cost) leaves no room for the call. Raise it: --dry-run names one that fits.`,
  };
  const timedOut: CallFailure = {
    kind: "call",
    reason: `No answer within the timeout of ${settings.timeout} s. Raise --timeout, or lower --effort.`,
  };

  const keyOf = (call: Call<object>): unknown => [
    seat.name,
    reviewer.identity,
    call.instructions,
    call.prompt,
    call.schema,
    call.explores,
  ];

  function read<Reply extends object>(call: Call<Reply>, text: string): Outcome<Reply> {
    const reading = call.read(text);
    return "failure" in reading ? { failure: { kind: "call", reason: reading.failure } } : { reply: reading };
  }

  function fromCache<Reply extends object>(call: Call<Reply>): Outcome<Reply> | undefined {
    const text = cache.get(keyOf(call));
    const outcome = text === undefined ? undefined : read(call, text);
    return outcome && "reply" in outcome ? outcome : undefined;
  }

  // A program may have read a secret by itself, and repeat it in its reply or its error.
  const fail = (failure: CallFailure): Outcome<never> => ({
    failure: { ...failure, reason: masker.maskKnown(failure.reason) },
  });

  function accept<Reply extends object>(call: Call<Reply>, reply: string): Outcome<Reply> {
    const text = masker.maskKnown(reply);
    const outcome = read(call, text);
    if ("reply" in outcome) cache.set(keyOf(call), text);
    return outcome;
  }

  function decline(call: Call<object>, failure: CallFailure): Outcome<never> {
    entries.push({ stage: call.stage, failure });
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
    if ("text" in answer && answer.notice) onNotice(answer.notice);
    if ("text" in answer) return answer;
    if (clock.signal.aborted) return { ...answer, cutShort: timedOut };
    return signal?.aborted ? { ...answer, cutShort: STOPPED } : answer;
  }

  async function send<Reply extends object>(
    call: Call<Reply>,
    prompt: string,
    allowance?: Allowance,
  ): Promise<Outcome<Reply>> {
    const { stage, instructions, schema } = call;
    onProgress?.({ type: "call-started", reviewer: seat.name, stage });
    const startedAt = performance.now();
    const answer = await askInTime({
      instructions,
      prompt,
      schema,
      tree: call.explores && (allowance?.mayExplore ?? true) ? tree : undefined,
      mayContinue: allowance?.mayContinue,
      maxOutputTokens: allowance?.maxOutputTokens,
    });
    const endedAt = performance.now();
    // A provider may bill a call that we gave up on.
    allowance?.settle(answer.cutShort ? null : answer.usage.costUsd);

    const outcome = "text" in answer ? accept(call, answer.text) : fail(answer.cutShort ?? answer.failure);
    const failure = "failure" in outcome ? outcome.failure : undefined;
    entries.push({ stage, failure, spent: { ...answer.usage, startedAt, endedAt } });
    onProgress?.({
      type: "call-ended",
      reviewer: seat.name,
      stage,
      failure: failure?.reason ?? null,
      ms: Math.round(endedAt - startedAt),
    });
    return outcome;
  }

  async function sendIfWorthIt<Reply extends object>(call: Call<Reply>): Promise<Outcome<Reply>> {
    const fatal = entries.find(({ failure }) => failure?.kind === "fatal")?.failure;
    if (fatal || signal?.aborted) return decline(call, fatal ?? STOPPED);
    const prompt = paragraphs(call.prompt, call.hints);
    if (!budget || reviewer.priceOf(1, 1) === null) return send(call, prompt);
    const allowance = await budget.reserve(price, tokensOf(call), Boolean(call.explores));
    return allowance ? send(call, prompt, allowance) : decline(call, overBudget);
  }

  return {
    seat,
    reviewer,
    isCached: (call) => fromCache(call) !== undefined,
    leastCap,
    record: () => recordOf(seat.name, entries),
    ask: async (call) => {
      const cached = fromCache(call);
      if (cached) entries.push({ stage: call.stage });
      return cached ?? inTurn(sendIfWorthIt, call);
    },
  };
}
