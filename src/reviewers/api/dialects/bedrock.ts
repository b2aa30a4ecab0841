import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import type { JSONObject, LanguageModelV3FinishReason } from "@ai-sdk/provider";
import { unique } from "../../../base/collections.ts";
import type { Effort } from "../../../settings/effort.ts";
import type { Dialect } from "../dialect.ts";
import { effortOnScale, versionOf } from "../effort.ts";
import { withCacheMarks } from "./parts/cache-marks.ts";
import { outputLimitOf, thinkingOptions } from "./parts/claude.ts";

export { completeEndpoint } from "./parts/bedrock-endpoint.ts";

/** Converse has no field for effort: each maker's own goes into `additionalModelRequestFields`. */
type Form = (effort: Effort, outputLimit: number) => JSONObject;

const claude =
  (version: number): Form =>
  (wished, outputLimit) => {
    const { thinking, effort } = thinkingOptions(version, wished, outputLimit);
    return {
      thinking: thinking && { type: thinking.type, budget_tokens: thinking.budgetTokens },
      output_config: effort && { effort },
    };
  };
const common = (effort: Effort): string => effortOnScale(effort, "low", "high");
const nova: Form = (effort) => ({ reasoningConfig: { type: "enabled", maxReasoningEffort: common(effort) } });
const gpt: Form = (effort) => ({ reasoning: { effort: effortOnScale(effort, "low", "xhigh") } });
const openWeights: Form = (effort) => ({ reasoning_effort: common(effort) });

/** The ARN of an application profile, or of provisioned throughput, ends in an id that does not name the model. */
const hidesModel = (modelId: string): boolean => !/\w\.\w/.test(modelId.replace(/^arn:[^/]*\//, ""));

/** The ways to state an effort, in the order in which they are tried. */
function formsFor(modelId: string): Form[] {
  if (modelId.includes("claude")) {
    const version = versionOf(modelId, "claude");
    return [version < 3.7 ? () => ({}) : claude(version)];
  }
  if (hidesModel(modelId)) return [claude(Infinity), claude(4.6), claude(4.5), nova, gpt, openWeights];
  if (modelId.includes("amazon.nova")) return [/nova-\d/.test(modelId) ? nova : () => ({})];
  return /openai\.gpt-(?!oss)/.test(modelId) ? [gpt] : [openWeights];
}

const fieldsToTry = (modelId: string, effort: Effort, outputLimit: number): JSONObject[] =>
  unique(formsFor(modelId).map((form) => JSON.stringify(form(effort, outputLimit)))).map((text) => JSON.parse(text));

/** Endings that the SDK does not know. */
const ENDINGS: Readonly<Record<string, LanguageModelV3FinishReason["unified"]>> = {
  model_context_window_exceeded: "length",
  refusal: "content-filter",
};

export const connect: Dialect = ({ modelId, apiKey, ...settings }) => {
  // Without a key the SDK would sign with those of `process.env`. The endpoint signs instead, once the request is final.
  const model = createAmazonBedrock({ ...settings, apiKey: apiKey || "none" })(modelId);
  const isClaude = modelId.includes("claude");
  return {
    takesSchemaWithTools: false,
    countEffortForms: (effort) => fieldsToTry(modelId, effort, Infinity).length,
    async generate(request, run) {
      const { options, effort, effortForm } = request;
      const outputLimit = outputLimitOf(request);
      const fields = effort && fieldsToTry(modelId, effort, outputLimit)[effortForm];
      const reply = await run(model, {
        ...options,
        prompt: isClaude ? withCacheMarks(request, "bedrock") : options.prompt,
        maxOutputTokens: isClaude || fields?.thinking ? outputLimit : options.maxOutputTokens,
        // Bedrock refuses a schema for the newest models, and the SDK's stand-in, a forced tool call, rules out thinking.
        responseFormat: undefined,
        providerOptions: { bedrock: { additionalModelRequestFields: fields } },
      });
      const { unified, raw = "" } = reply.finishReason;
      return { ...reply, finishReason: { unified: ENDINGS[raw] ?? unified, raw } };
    },
  };
};
