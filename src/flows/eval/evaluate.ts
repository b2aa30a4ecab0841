import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { groupBy, sum, unique } from "../../base/collections.ts";
import { QuorumError, resolves } from "../../base/errors.ts";
import { cacheHome } from "../../base/files/cache-home.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { withCaseChange } from "./case-change.ts";
import type { EvalCase } from "./case-formats.ts";
import { askJudge } from "./judge.ts";
import { byWords, countMatches, isAtPlace } from "./matching.ts";
import { type Evaluation, type ScoredTrial, scoreSetups } from "./scores.ts";
import { type OpenCase, runTrials } from "./trials.ts";

export type EvalRequest = Readonly<{
  cases: readonly EvalCase[];
  config: Configuration;
  seats: readonly Seat[];
  judge: Seat | undefined;
  onProgress: (line: string) => void;
}>;

type CaseResult = Readonly<{
  entry: EvalCase;
  trials: readonly ScoredTrial[];
  warnings: readonly string[];
  problem?: string;
}>;

const MOST_CASES_AT_ONCE = 4;

/** Runs share replies through the cache. Where it is off or out of reach, one that ends with the run stands in. */
export async function evaluate(request: EvalRequest): Promise<Evaluation> {
  const { config, seats, judge } = request;
  const home = config.settings.cache ? cacheHome(config.env) : undefined;
  if (home && (await isWritable(join(home, "quorum")))) return evaluateIn(home, request);
  // An agent's own cache stays where it is.
  const keepCache = (seat: Seat): Seat => ({
    ...seat,
    env: { XDG_CACHE_HOME: config.env.XDG_CACHE_HOME, ...seat.env },
  });
  return withScratchFolder("eval", (scratch) =>
    evaluateIn(scratch, {
      ...request,
      config: { ...config, env: { ...config.env, XDG_CACHE_HOME: scratch } },
      seats: seats.map(keepCache),
      judge: judge && keepCache(judge),
    }),
  );
}

const isWritable = (folder: string): Promise<boolean> =>
  resolves(mkdir(folder, { recursive: true }).then(() => access(folder, constants.W_OK)));

async function evaluateIn(home: string, request: EvalRequest): Promise<Evaluation> {
  const { cases, config, judge, onProgress } = request;
  const inTurn = pLimit(Math.min(config.settings.concurrency, MOST_CASES_AT_ONCE));
  let done = 0;
  const results = await inTurn
    .map(cases, async (entry) => {
      const result = await runCase(entry, request, join(home, "quorum", "eval"));
      const trouble = result.problem !== undefined || result.trials.some((trial) => !trial.isValid);
      onProgress(`${++done}/${cases.length} ${entry.id}${trouble ? " (a review failed)" : ""}`);
      return result;
    })
    .finally(inTurn.clearQueue);

  const scored = results.filter(({ problem }) => problem === undefined).map(({ entry }) => entry);
  const trials = results.flatMap((result) => result.trials);
  const warnings = groupBy(
    results.flatMap((result) => unique(result.warnings)),
    (text) => text,
  );
  return {
    schemaVersion: 1,
    status: trials.some((trial) => trial.isValid) ? "scored" : "failed",
    cases: scored.length,
    cleanCases: scored.filter(({ defects }) => defects.length === 0).length,
    defects: sum(scored.map(({ defects }) => defects.length)),
    judge: judge?.name ?? null,
    scores: scoreSetups(trials),
    notScored: results.flatMap(({ entry, problem }) =>
      problem === undefined ? [] : { id: entry.id, reason: problem },
    ),
    warnings: [...warnings].map(([text, times]) => ({ text, cases: times.length })).sort((a, b) => b.cases - a.cases),
  };
}

/** A change that cannot be had is set aside. Any later error, such as a missing prompt file, would hit every case. */
async function runCase(entry: EvalCase, request: EvalRequest, folder: string): Promise<CaseResult> {
  const { config, onProgress } = request;
  const context = { env: config.env, folder, onFetch: (url: string) => onProgress(`Fetching ${url} for ${entry.id}`) };
  let hasChange = false;
  try {
    return await withCaseChange(entry, context, (change) => {
      hasChange = true;
      return markCase(entry, { change, config, folder }, request);
    });
  } catch (error) {
    if (hasChange || !(error instanceof QuorumError)) throw error;
    return { entry, trials: [], warnings: [], problem: error.message };
  }
}

async function markCase(entry: EvalCase, openCase: OpenCase, { seats, judge }: EvalRequest): Promise<CaseResult> {
  const { id, defects } = entry;
  const trials = await runTrials(openCase, seats);
  const pairs = trials
    .flatMap((trial) => trial.findings)
    .flatMap((finding) => defects.map((defect) => ({ finding, defect })))
    .filter(isAtPlace);
  const ruling = judge && pairs.length > 0 ? await askJudge(openCase, judge, pairs) : byWords;
  const isSame = "failure" in ruling ? byWords : ruling;
  return {
    entry,
    trials: trials.map((trial) => {
      return { ...trial, caseId: id, defects: defects.length, matched: countMatches(trial.findings, defects, isSame) };
    }),
    warnings: [
      ...trials.flatMap((trial) => trial.warnings),
      ...("failure" in ruling ? [`The judge failed, so words decided: ${ruling.failure}`] : []),
    ],
  };
}
