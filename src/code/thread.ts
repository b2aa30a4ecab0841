import { Worker } from "node:worker_threads";
import type { Change } from "../git/change/change.ts";
import type { CodeIndex } from "./questions.ts";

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

/**
 * The first call to a reviewer waits for the call graph, whose parser takes as long to start as the rest of a review
 * does. On a thread of its own it starts meanwhile, and its parsing delays no reply. It starts when first needed.
 */
export function openImpactThread(): ImpactThread {
  const waiting = new Map<number, (reply: Omit<ThreadReply, "id">) => void>();
  let worker: Worker | undefined;
  let endedBecause: string | undefined;
  let questions = 0;

  function end(failure: string): void {
    endedBecause ??= failure;
    for (const settle of waiting.values()) settle({ failure });
  }

  function start(): Worker {
    // The flags of a program that uses the library, such as `--eval`, are not for this thread.
    const started = new Worker(new URL("../impact-thread.js", import.meta.url), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    })
      .on("message", (reply: ThreadReply) => waiting.get(reply.id)?.(reply))
      .on("error", (error) => end(error.message))
      .on("exit", () => end("the call graph has stopped"));
    started.unref();
    return started;
  }

  function post(request: ThreadRequest): void {
    worker ??= start();
    worker.postMessage(request);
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
          worker?.ref();
          waiting.set(id, ({ answer, failure }) => {
            waiting.delete(id);
            if (waiting.size === 0) worker?.unref();
            if (failure === undefined) resolve(answer as Answer);
            else reject(new Error(failure));
          });
        });
    return {
      analyze: asker("analyze"),
      callers: asker("callers"),
      references: asker("references"),
      definitions: asker("definitions"),
    };
  }

  return {
    warmUp: (paths) => post({ paths }),
    indexOf,
    close() {
      end("the review has ended");
      void worker?.terminate();
    },
  };
}
