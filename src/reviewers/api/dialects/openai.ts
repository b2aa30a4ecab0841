import { createOpenAI } from "@ai-sdk/openai";
import type { JSONObject, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Effort } from "../../../settings/effort.ts";
import type { Dialect, Request } from "../dialect.ts";
import { effortOnScale, versionOf } from "../effort.ts";
import { billsCacheWrites, openAiCacheOptions, withCacheMarks } from "./parts/cache-marks.ts";

/** The SDK leaves it out for models that do not reason. */
export function reasoningEffort(modelId: string, effort: Effort): string {
  if (/^o\d/.test(modelId)) return effortOnScale(effort, "low", "high");
  const version = versionOf(modelId, "gpt");
  const canSkipReasoning = /gpt-6-(sol|luna)|gpt-6\.1-terra/.test(modelId);
  const mustReason = (version >= 6 && !canSkipReasoning) || /codex|pro/.test(modelId);
  if (version < 5.1) return effortOnScale(effort, mustReason ? "low" : "minimal", "high");
  const lowest = mustReason ? "low" : "none";
  if (version < 5.2) return effortOnScale(effort, lowest, "high");
  return effortOnScale(effort, lowest, version < 5.6 ? "xhigh" : "max");
}

/** A call of the Responses API. `reasoning` holds the SDK's options for the effort. */
export function responsesOptions(modelId: string, request: Request, reasoning: JSONObject): LanguageModelV3CallOptions {
  const { options, cacheKey } = request;
  return {
    ...options,
    prompt: billsCacheWrites(modelId) ? withCacheMarks(request, "openai") : options.prompt,
    // This API makes tools strict by default, and so every argument required.
    tools: options.tools?.map((tool) => ({ ...tool, strict: false })),
    providerOptions: {
      // By default OpenAI keeps each response, and the code in it, for later retrieval.
      openai: {
        store: false,
        promptCacheKey: cacheKey,
        promptCacheOptions: openAiCacheOptions(modelId, request),
        ...reasoning,
      },
    },
  };
}

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createOpenAI(settings).responses(modelId);
  return {
    takesSchemaWithTools: true,
    generate(request, run) {
      const { effort } = request;
      return run(
        model,
        responsesOptions(modelId, request, { reasoningEffort: effort && reasoningEffort(modelId, effort) }),
      );
    },
  };
};
