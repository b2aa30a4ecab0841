import {
  type Answer,
  type Failure,
  MAX_LOOKUP_BYTES,
  NO_USAGE,
  type Question,
  type Reviewer,
  type Usage,
} from "../reviewer.ts";
import { converse } from "./converse.ts";
import { addUsage, type Prices } from "./cost/prices.ts";
import type { ModelResponse } from "./dialect.ts";
import type { Endpoint } from "./endpoint.ts";
import { type BackupCase, CallError, type Fault } from "./faults/fault.ts";
import { finalText } from "./final-text.ts";
import { type Line, send, type Turn } from "./send.ts";

export type Candidate = Line & Readonly<{ modelId: string; prices: Prices; promptTokens: number }>;

/** `lasts`: later questions would meet the same, so they go straight to the backup. */
const BACKUP_CASES: Readonly<Record<BackupCase, Readonly<{ says: string; lasts: boolean }>>> = {
  unavailable: { says: "was overloaded or out of quota", lasts: true },
  gone: { says: "is unknown or retired", lasts: true },
  denied: { says: "is closed to this key", lasts: true },
  refused: { says: "refused", lasts: false },
  stalled: { says: "stalled", lasts: false },
};

function faultOf(error: unknown, { signal }: Question, { baseUrl, baseUrlVariable }: Endpoint): Fault {
  if (signal.aborted) return { kind: "call", reason: "No answer came in time. Raise --timeout, or lower --effort." };
  if (error instanceof CallError) return error.fault;
  // The SDK's own message repeats the response, which may hold anything.
  return {
    kind: "call",
    reason: `The response of ${baseUrl} is not in this provider's format. Check ${baseUrlVariable}.`,
  };
}

/** Why the first model did not answer. */
type ModelFailure = Fault & Readonly<{ modelId: string; forBackup: BackupCase }>;

const describe = ({ modelId, forBackup, said }: ModelFailure): string =>
  [modelId, BACKUP_CASES[forBackup].says, said].filter(Boolean).join(" ");

function noticeOf(lapse: ModelFailure, backupId: string, { kind }: Endpoint): string {
  const nextStep = lapse.forBackup === "gone" ? ` Choose a current model with \`${kind}:MODEL\`.` : "";
  return `${describe(lapse)}, so its backup ${backupId} answered.${nextStep}`;
}

function failureOfBoth(lapse: ModelFailure, { kind, reason }: Fault): Failure {
  // The same words for both, as for a wrong URL, have nothing to do with the first model.
  if (reason === lapse.reason) return { kind, reason };
  const first = lapse.forBackup === "unavailable" ? `${lapse.modelId} was unavailable` : describe(lapse);
  // After a refusal or a stall, the first model may still answer other questions.
  const isFinal = kind !== "fatal" || BACKUP_CASES[lapse.forBackup].lasts;
  return { kind: isFinal ? kind : "call", reason: `${first}, and its backup failed too. ${reason}` };
}

/** Asks the model, and then its backup if another model may do better. Whoever gets the backup's answer is told. */
export function askWithBackup(candidates: readonly Candidate[], endpoint: Endpoint): Reviewer["ask"] {
  const [model, backup] = candidates as readonly [Candidate, Candidate?];
  let lastingFault: Fault | undefined;

  return async (question): Promise<Answer> => {
    let usage: Usage = NO_USAGE;

    function ask(candidate: Candidate): Promise<string | Fault> {
      const count = (reply: ModelResponse | undefined): void => {
        if (reply) usage = addUsage(usage, reply, candidate.prices);
        // The token counts come last in a stream, so only a free model's cost is known when it breaks.
        else if (candidate.prices.costOf({ input: 1, output: 1 }) !== 0) usage = { ...usage, costUsd: null };
      };
      const channel = {
        send: (turn: Turn) => send(candidate, question, turn, count),
        takesTools: () => !candidate.refused.has("tools"),
        // About half as much as the prompt itself may take.
        lookupBytes: Math.min(MAX_LOOKUP_BYTES, candidate.promptTokens * 1.5),
      };
      return converse(channel, question)
        .then((reply) => finalText(reply, question, endpoint))
        .catch((error) => faultOf(error, question, endpoint));
    }

    const first = lastingFault ?? (await ask(model));
    if (typeof first === "string") return { usage, text: first };
    if (!backup || !first.forBackup) return { usage, failure: { kind: first.kind, reason: first.reason } };

    if (BACKUP_CASES[first.forBackup].lasts) lastingFault = first;
    const second = await ask(backup);
    const lapse = { ...first, forBackup: first.forBackup, modelId: model.modelId };
    if (typeof second !== "string") return { usage, failure: failureOfBoth(lapse, second) };
    return { usage, text: second, notice: noticeOf(lapse, backup.modelId, endpoint) };
  };
}
