import { countOf, listOf } from "../../base/text/text.ts";
import type { ProgressEvent } from "../../finding/progress.ts";
import type { Report } from "../../finding/report.ts";
import { type AgentReview, withAgentRequest } from "../../flows/local/agent-request.ts";
import { reviewAndSave } from "../../flows/local/review-and-save.ts";
import type { ReviewRequest } from "../../review/request.ts";

/** One call of the tool. `signal` is the client's cancelling. */
type Caller = Readonly<{ signal: AbortSignal; waitMs: number; tell: (message: string) => void }>;

/** A review that may outlast the call that started it. `subject` tells whether the code is still the same. */
type Job = Readonly<{ subject: string; report: Promise<Report>; stop: AbortController; callers: Set<Caller> }>;

export type Reviews = Readonly<{
  /** The report, or undefined if the review is still running. The same call then takes it up again. */
  run: (review: AgentReview, caller: Caller) => Promise<Report | undefined>;
  stopAll: () => void;
}>;

/** Clients that give up on a silent tool get a word this often. */
const HEARTBEAT_MS = 10_000;

/** A client cancels in the same way when its time is up as when its user says so. Only the reason differs. */
const isTimeout = (reason: unknown): boolean => /timed? ?out|deadline/i.test(String(reason));

function describe(event: ProgressEvent): string | undefined {
  if (event.type === "start")
    return `Reviewing ${countOf(event.files, "file")} with ${listOf(event.reviewers) || "the built-in checks"}.`;
  if (event.type === "call-started") return `${event.reviewer}: ${event.stage} started.`;
  return event.type === "call-ended"
    ? `${event.reviewer}: ${event.stage} ${event.failure ? "failed" : "done"}.`
    : undefined;
}

function startJob(request: ReviewRequest, subject: string, caller: Caller): Job {
  const [stop, callers] = [new AbortController(), new Set([caller])];
  function onProgress(event: ProgressEvent): void {
    const message = describe(event);
    if (message) for (const { tell } of callers) tell(message);
  }
  const report = reviewAndSave({ ...request, signal: stop.signal, onProgress }).then(({ report }) => report);
  return { subject, report, stop, callers };
}

async function waitFor({ report }: Job, { signal, waitMs, tell }: Caller, since: number): Promise<Report | undefined> {
  if (signal.aborted) return undefined;
  const timers = [setInterval(() => tell("Still reviewing."), HEARTBEAT_MS)];
  const givenUp = new Promise<undefined>((done) => {
    timers.push(setTimeout(() => done(undefined), Math.max(0, since + waitMs - Date.now())));
    signal.addEventListener("abort", () => done(undefined));
  });
  return Promise.race([report, givenUp]).finally(() => timers.map(clearTimeout));
}

export function openReviews(): Reviews {
  /** By repository and options, until a call has taken the result. */
  const jobs = new Map<string, Job>();

  const jobFor = (review: AgentReview, key: string, caller: Caller): Promise<Job> =>
    new Promise((found, fail) => {
      withAgentRequest(review, async (request) => {
        const { change, dismissed = [], config } = request;
        const subject = JSON.stringify([change.before, change.after, dismissed.map(({ id }) => id), config.settings]);
        const known = jobs.get(key);
        if (known?.subject === subject) return found(known);
        if (known?.callers.size === 0) known.stop.abort();
        const job = startJob(request, subject, caller);
        jobs.set(key, job);
        found(job);
        // The change can be read only until this ends.
        await job.report;
      }).catch(fail);
    });

  return {
    async run(review, caller) {
      const [key, since] = [JSON.stringify([review.cwd, review.choice, review.given]), Date.now()];
      const job = await jobFor(review, key, caller);
      const forget = (): boolean => jobs.get(key) === job && jobs.delete(key);
      job.callers.add(caller);
      const report = await waitFor(job, caller, since)
        .catch((error) => {
          forget();
          throw error;
        })
        .finally(() => job.callers.delete(caller));
      const isUnwanted = caller.signal.aborted && !isTimeout(caller.signal.reason) && job.callers.size === 0;
      if (isUnwanted) job.stop.abort();
      if (report || isUnwanted) forget();
      return report;
    },
    stopAll() {
      for (const { stop } of jobs.values()) stop.abort();
    },
  };
}
