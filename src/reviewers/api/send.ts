import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { Effort, Question } from "../reviewer.ts";
import type { Feature, Model, Reply, Request } from "./dialect.ts";
import { CallError, type Fault } from "./fault.ts";

/** One request of a conversation. */
export type Turn = Readonly<{ prompt: LanguageModelV3Prompt; tools?: LanguageModelV3FunctionTool[] }>;

/** A model, and what its endpoint has refused so far. */
export type Line = Readonly<{ model: Model; effort: Effort; refused: Set<Feature> }>;

const EXTRAS: readonly Feature[] = ["schema", "tools", "effort", "cache"];

function requestFor({ model, effort }: Line, question: Question, turn: Turn, refused: ReadonlySet<Feature>): Request {
  const unlessRefused = <T>(feature: Feature, value: T): T | undefined => (refused.has(feature) ? undefined : value);
  const tools = unlessRefused("tools", turn.tools);
  const format = { type: "json", name: "reply", schema: question.schema } as const;
  return {
    options: {
      prompt: turn.prompt,
      tools,
      responseFormat: tools && !model.takesSchemaWithTools ? undefined : unlessRefused("schema", format),
      maxOutputTokens: unlessRefused("output limit", question.maxOutputTokens),
      abortSignal: question.signal,
    },
    effort: unlessRefused("effort", effort),
    cacheKey: unlessRefused("cache", createHash("sha256").update(question.instructions).digest("hex").slice(0, 32)),
    refused,
  };
}

/** The one part of the request that the endpoint complains of, or every extra if it does not say. */
function featuresToDrop(fault: Fault, { options, refused }: Request): Feature[] {
  const wasSent = (feature: Feature): boolean => {
    if (feature === "schema") return options.responseFormat !== undefined;
    return feature === "tools" ? options.tools !== undefined : !refused.has(feature);
  };
  const blamed = fault.blames?.find(wasSent);
  if (blamed) return [blamed];
  return fault.isBadRequest && EXTRAS.some(wasSent) ? [...EXTRAS] : [];
}

/** Sends a turn, again if asking for less or waiting may help. Throws a `CallError` when nothing does. */
export function send(line: Line, question: Question, turn: Turn): Promise<Reply> {
  async function attempt(without: readonly Feature[], retries: number): Promise<Reply> {
    const request = requestFor(line, question, turn, new Set([...line.refused, ...without]));
    try {
      const reply = await line.model.generate(request);
      // Only a success proves that leaving them out was the cure.
      for (const feature of without) line.refused.add(feature);
      return reply;
    } catch (error) {
      if (!(error instanceof CallError) || question.signal.aborted) throw error;
      const dropped = featuresToDrop(error.fault, request);
      if (dropped.length > 0) return attempt([...without, ...dropped], retries);
      const wait = error.fault.waitsMs?.[retries];
      if (wait === undefined) throw error;
      await sleep(wait, undefined, { signal: question.signal });
      return attempt(without, retries + 1);
    }
  }
  return attempt([], 0);
}
