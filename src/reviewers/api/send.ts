import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { sha256 } from "../../base/hash.ts";
import type { Effort } from "../../settings/effort.ts";
import type { Question } from "../reviewer.ts";
import type { Feature, Model, ModelResponse, Request } from "./dialect.ts";
import { CallError, type Fault } from "./faults/fault.ts";
import { mishandledIn } from "./faults/symptoms.ts";
import { withoutSystemRole } from "./messages.ts";

/** One request of a conversation. */
export type Turn = Readonly<{
  /** The request without tools. It holds no tool call either, since a server that refuses tools refuses those too. */
  prompt: LanguageModelV3Prompt;
  /** What is sent in its place while the endpoint takes tools. */
  withTools?: Readonly<{ prompt: LanguageModelV3Prompt; tools: LanguageModelV3FunctionTool[] }>;
}>;

/** A model, and what its endpoint has refused so far. */
export type Line = Readonly<{ model: Model; effort: Effort; refused: Set<Feature> }>;

/** What is left out when an endpoint finds fault with a request and does not say why. */
const EXTRAS: readonly Feature[] = ["schema", "tools", "effort", "cache", "system role", "stream"];

function requestFor({ model, effort }: Line, question: Question, turn: Turn, refused: ReadonlySet<Feature>): Request {
  const unlessRefused = <T>(feature: Feature, value: T): T | undefined => (refused.has(feature) ? undefined : value);
  const { prompt, tools } = unlessRefused("tools", turn.withTools) ?? { prompt: turn.prompt };
  const format = { type: "json", name: "reply", schema: question.schema } as const;
  const effortForm = [...refused].filter((feature) => feature.startsWith("effort form")).length;
  return {
    options: {
      prompt: refused.has("system role") ? withoutSystemRole(prompt) : prompt,
      tools,
      responseFormat: tools && !model.takesSchemaWithTools ? undefined : unlessRefused("schema", format),
      maxOutputTokens: unlessRefused("output limit", question.maxOutputTokens),
      abortSignal: question.signal,
    },
    effort: unlessRefused("effort", effort),
    effortForm,
    isLastEffortForm: effortForm + 1 >= (model.countEffortForms?.(effort) ?? 1),
    cacheKey: unlessRefused("cache", sha256(question.instructions).slice(0, 32)),
    refused,
    question,
  };
}

function holds({ options, refused }: Request, feature: Feature): boolean {
  if (feature === "schema") return options.responseFormat !== undefined;
  if (feature === "tools") return options.tools !== undefined;
  return !refused.has(feature) && !(feature === "stream usage" && refused.has("stream"));
}

/** What one turn leaves out so far. `guessed`: all extras at once. `stream kept`: those, but for the stream. */
type RetryState = Readonly<{ without: readonly Feature[]; guess?: "guessed" | "stream kept"; retries: number }>;

/** The next try after a fault, and the wait before it. Undefined when nothing may help. */
function nextTry(fault: Fault, request: Request, state: RetryState): (RetryState & { waitMs?: number }) | undefined {
  const { without, guess, retries } = state;
  const { blames = [], waitsMs, isBadRequest } = fault;
  // A gateway that only streams complains once the stream has gone with the other extras.
  if (guess === "guessed" && blames.includes("stream")) {
    const rest = without.map((feature) => (feature === "stream" ? "stream usage" : feature));
    return { without: rest, guess: "stream kept", retries };
  }
  const blamed = blames.find((feature) => holds(request, feature));
  if (blamed === "effort" && !request.isLastEffortForm)
    return { without: [...without, `effort form ${request.effortForm}`], guess, retries };
  if (blamed) return { without: [...without, blamed], guess, retries };
  const waitMs = waitsMs?.[retries];
  if (waitMs !== undefined) return { without, guess, retries: retries + 1, waitMs };
  if (!isBadRequest || guess || !EXTRAS.some((feature) => holds(request, feature))) return undefined;
  return { without: [...without, ...EXTRAS], guess: "guessed", retries };
}

/**
 * Sends a turn, again if asking for less or waiting may help. Throws a `CallError` when nothing does.
 * `count` is given every reply, also one that is not used, and undefined for one that broke off.
 */
export function send(
  line: Line,
  question: Question,
  turn: Turn,
  count: (reply?: ModelResponse) => void,
): Promise<ModelResponse> {
  async function recover(error: unknown, request: Request, state: RetryState): Promise<ModelResponse> {
    if (!(error instanceof CallError)) throw error;
    if (error.fault.isAfterOutput) count();
    const next = question.signal.aborted ? undefined : nextTry(error.fault, request, state);
    if (!next) throw error;
    if (next.waitMs) {
      question.onActivity?.({ kind: "waiting", ms: next.waitMs });
      await sleep(next.waitMs, undefined, { signal: question.signal });
    }
    return attempt(next);
  }

  function accept(reply: ModelResponse, request: Request, state: RetryState): ModelResponse | Promise<ModelResponse> {
    count(reply);
    const suspects = mishandledIn(reply, question);
    const mishandled = suspects.find((feature) => holds(request, feature));
    if (mishandled) return attempt({ ...state, without: [...state.without, mishandled] });
    // Only a success proves that leaving them out was the cure.
    if (suspects.length === 0) for (const feature of state.without) line.refused.add(feature);
    return reply;
  }

  async function attempt(state: RetryState): Promise<ModelResponse> {
    const request = requestFor(line, question, turn, new Set([...line.refused, ...state.without]));
    return line.model.generate(request).then(
      (reply) => accept(reply, request, state),
      (error) => recover(error, request, state),
    );
  }

  return attempt({ without: [], retries: 0 });
}
