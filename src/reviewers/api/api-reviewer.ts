import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { variable } from "../../environment.ts";
import { messageOf } from "../../errors.ts";
import { createFetch } from "../../http.ts";
import { type Answer, NO_USAGE, type Question, type Reviewer, type ReviewerContext, type Seat } from "../reviewer.ts";

export async function openApiReviewer(seat: Seat, { env, effort }: ReviewerContext): Promise<Reviewer> {
  const baseURL = variable(env, "OPENAI_COMPATIBLE_BASE_URL") ?? "";
  const apiKey = variable(env, "OPENAI_COMPATIBLE_API_KEY") ?? "";
  const model = createOpenAICompatible({ name: seat.kind, baseURL, apiKey, fetch: createFetch(env) })(seat.model ?? "");

  async function ask({ instructions, prompt, signal }: Question): Promise<Answer> {
    try {
      const result = await generateText({ model, system: instructions, prompt, abortSignal: signal, maxRetries: 0 });
      const { inputTokens = 0, outputTokens = 0 } = result.usage;
      const usage = { inputTokens, outputTokens, costUsd: null };
      if (result.finishReason === "stop") return { usage, text: result.text };
      return { usage, failure: { kind: "call", reason: "The reply was cut off." } };
    } catch (error) {
      return { usage: NO_USAGE, failure: { kind: "call", reason: messageOf(error) } };
    }
  }

  const identity = JSON.stringify([seat.kind, seat.model, baseURL, effort]);
  return { identity, promptTokens: 40_000, priceOf: () => null, ask };
}
