import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Change } from "../git/change/change.ts";
import type { CodeIndex } from "./questions.ts";
import { mayUseV8Flags } from "./wasm-optimiser.ts";

type Question = Readonly<{ id: number; method: keyof CodeIndex; args: readonly unknown[] }>;
export type ThreadRequest = Readonly<{ paths: readonly string[] }> | Readonly<{ change: Change }> | Question;
type ThreadReply = Readonly<{ id: number; answer?: unknown; failure?: string }>;

export type ImpactThread = Readonly<{
  /** Starts the thread, and loads the grammars of these files. */
  warmUp: (paths: readonly string[]) => void;
  /** The thread serves one change. */
  indexOf: (change: Change) => CodeIndex;
  close: () => void;
}>;

/** Parsing makes much short-lived garbage. Left alone, V8 grows the space for it to 48 MB. */
const YOUNG_HEAP_MB = 6;

type Runner = Readonly<{
  events: NodeJS.EventEmitter;
  post: (request: ThreadRequest) => void;
  /** A door starts its thread ahead of time, so it keeps the process alive only while it owes an answer. */
  worker?: Worker;
  stop: () => void;
}>;

/** The parser needs flags of V8, which hold for a whole process. So in another's program it gets a process of its own. */
function startRunner(): Runner {
  const entry = new URL("../impact-thread.js", import.meta.url);
  if (mayUseV8Flags()) {
    const worker = new Worker(entry, { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } });
    return { events: worker, worker, post: (request) => worker.postMessage(request), stop: () => worker.terminate() };
  }
  const child = fork(fileURLToPath(entry), {
    // The young heap is three such spaces. That program's own flags, such as `--inspect`, are not for this one.
    execArgv: [`--max-semi-space-size=${YOUNG_HEAP_MB / 3}`],
    env: { ...process.env, NODE_OPTIONS: undefined },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  return { events: child, post: (request) => child.send(request), stop: () => child.kill() };
}

/**
 * The first call to a reviewer waits for the call graph, whose parser takes as long to start as the rest of a review
 * does. On a thread of its own it starts meanwhile, and its parsing delays no reply. It starts when first needed.
 */
export function openImpactThread(): ImpactThread {
  const waiting = new Map<number, (reply: Omit<ThreadReply, "id">) => void>();
  let runner: Runner | undefined;
  let endedBecause: string | undefined;
  let questions = 0;

  function end(failure: string): void {
    endedBecause ??= failure;
    for (const settle of waiting.values()) settle({ failure });
  }

  function post(request: ThreadRequest): void {
    if (!runner) {
      runner = startRunner();
      runner.events
        .on("message", (reply: ThreadReply) => waiting.get(reply.id)?.(reply))
        .on("error", (error) => end(error.message))
        .on("exit", () => end("the call graph has stopped"));
      runner.worker?.unref();
    }
    runner.post(request);
  }

  function indexOf(change: Change): CodeIndex {
    const asker =
      (method: keyof CodeIndex) =>
      <Answer>(...args: unknown[]): Promise<Answer> =>
        new Promise((resolve, reject) => {
          if (endedBecause !== undefined) return reject(new Error(endedBecause));
          const id = questions++;
          if (id === 0) post({ change });
          post({ id, method, args });
          runner?.worker?.ref();
          waiting.set(id, ({ answer, failure }) => {
            waiting.delete(id);
            if (waiting.size === 0) runner?.worker?.unref();
            if (failure === undefined) resolve(answer as Answer);
            else reject(new Error(failure));
          });
        });
    return {
      analyze: asker("analyze"),
      callers: asker("callers"),
      references: asker("references"),
      definitions: asker("definitions"),
      hasSyntaxError: asker("hasSyntaxError"),
    };
  }

  return {
    warmUp: (paths) => post({ paths }),
    indexOf,
    close() {
      end("the review has ended");
      runner?.stop();
    },
  };
}
