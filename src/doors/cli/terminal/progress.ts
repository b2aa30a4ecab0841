import { countOf, listOf, shorten } from "../../../base/text/text.ts";
import type { Activity, ProgressEvent, ProgressListener, Stage } from "../../../finding/progress.ts";
import { formatDuration } from "../../../render/figures.ts";
import { printableLine } from "../../../render/log-text.ts";
import { paint, type Screen, screenOf } from "../../../render/terminal/screen.ts";
import { tellLine } from "./lines.ts";
import { tell } from "./output.ts";

/** Call `stop` before anything else is printed, also when the review throws. */
export type Progress = Readonly<{ listener: ProgressListener; stop: () => void }>;

const STAGES: Readonly<Record<Stage, Readonly<{ doing: string; noun: string }>>> = {
  plan: { doing: "planning", noun: "plan" },
  review: { doing: "reviewing", noun: "review" },
  callers: { doing: "checking callers", noun: "caller check" },
  "cross-check": { doing: "cross-checking", noun: "cross-check" },
  proof: { doing: "working on a proof", noun: "call for a proof" },
};
const LOOKUPS: ReadonlyMap<string, string> = new Map([
  ["read", "reading"],
  ["search", "searching for"],
  ["callers", "finding callers of"],
  ["definition", "looking up"],
  ["list", "listing"],
]);
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** Says who gets the code. Then one live line for each reviewer on a terminal, or a line for each call in a pipe. */
export function showProgress(): Progress {
  const isLive = process.stderr.isTTY && process.env.TERM !== "dumb" && !process.env.CI;
  const calls = isLive ? liveLines(screenOf(process.stderr, process.env)) : { listener: tellEndedCall, stop: () => {} };
  const listener: ProgressListener = (event) => {
    if (event.type === "start" && event.reviewers.length > 0) {
      const change = `${countOf(event.files, "file")} (${countOf(event.changedLines, event.isWhole ? "line" : "changed line")})`;
      tellLine(`Sending ${change} to ${listOf(event.reviewers)}.`);
    }
    calls.listener(event);
  };
  return { listener, stop: calls.stop };
}

function tellEndedCall(event: ProgressEvent): void {
  if (event.type === "testing" && event.isRunning) tellLine(`${event.reviewer}: running its test in the sandbox`);
  if (event.type !== "call-ended") return;
  const outcome = event.failure === null ? "done in" : "failed after";
  tellLine(`${event.reviewer}: ${STAGES[event.stage].noun} ${outcome} ${formatDuration(event.ms)}`);
}

type Work = {
  running: Stage[];
  ended: number;
  failed: number;
  since: number;
  until: number;
  /** The latest news of any running call, and when it stops being true. */
  doing?: { words: string; until: number };
  /** A look-up takes no time, so it stays on show while the model thinks about what it found. */
  lookup?: string;
  /** How many of its tests are running. */
  tests?: number;
};

function note(work: Work, activity: Activity, now: number): void {
  if (activity.kind === "looking") {
    const verb = LOOKUPS.get(activity.tool);
    work.lookup = verb && `${verb} ${shorten(printableLine(activity.subject), 60)}`;
    work.doing = undefined;
  } else if (activity.kind === "waiting") work.doing = { words: "waiting to try again", until: now + activity.ms };
  else work.doing = { words: activity.kind, until: Infinity };
  if (activity.kind === "writing") work.lookup = undefined;
}

function update(work: Work, event: Exclude<ProgressEvent, { type: "start" }>, now: number): void {
  if (event.type === "call-started") work.running.push(event.stage);
  else if (event.type === "testing") work.tests = (work.tests ?? 0) + (event.isRunning ? 1 : -1);
  else if (event.type === "call-activity") note(work, event.activity, now);
  else {
    work.running.splice(work.running.indexOf(event.stage), 1);
    work.ended++;
    work.failed += event.failure === null ? 0 : 1;
    work.until = now;
    // The news may have been of this call.
    work.doing = undefined;
    work.lookup = undefined;
  }
}

function liveLines(screen: Screen): Progress {
  const reviewers = new Map<string, Work>();
  let timer: NodeJS.Timeout | undefined;
  let clear: (() => void) | undefined;
  let state: "idle" | "started" | "stopped" = "idle";

  async function start(): Promise<void> {
    state = "started";
    const { createLogUpdate } = await import("log-update");
    if (state !== "started") return;
    // The cursor stays, so that a kill cannot leave the terminal without one.
    const draw = createLogUpdate(process.stderr, { showCursor: true });
    clear = draw.clear;
    const lines = (): string[] => [...reviewers].map(([name, work]) => describeWork(screen, name, work));
    timer = setInterval(() => draw(lines().join("\n")), FRAME_MS).unref();
  }

  function listener(event: ProgressEvent): void {
    if (event.type === "start") return;
    const now = performance.now();
    const work = reviewers.get(event.reviewer) ?? { running: [], ended: 0, failed: 0, since: now, until: now };
    reviewers.set(event.reviewer, work);
    update(work, event, now);
    if (state === "idle") void start();
  }

  function stop(): void {
    clearInterval(timer);
    clear?.();
    if (state === "started") tell("");
    state = "stopped";
  }
  return { listener, stop };
}

function describeWork(screen: Screen, name: string, work: Work): string {
  const { running, ended, failed, since, until, doing, lookup = "", tests = 0 } = work;
  const isBusy = running.length + tests > 0;
  const now = performance.now();
  const [stage] = running;
  const total = ended + running.length;
  const details = [
    stage ? STAGES[stage].doing : "",
    stage && total > 1 ? `${ended} of ${total} calls done` : "",
    failed > 0 ? `${countOf(failed, "call")} failed` : "",
    tests > 0 ? `running ${countOf(tests, "test")}` : "",
    formatDuration((isBusy ? now : until) - since),
    doing && now < doing.until ? doing.words : "",
    lookup,
  ];
  const resting = failed > 0 ? paint(screen, "red", "✗") : paint(screen, "green", "✓");
  const mark = isBusy ? paint(screen, "cyan", SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length)) : resting;
  return `${mark} ${printableLine(name)}  ${paint(screen, "dim", details.filter(Boolean).join(" · "))}`;
}
