import { createOpenAI } from "@ai-sdk/openai";
import type { Effort } from "../../reviewer.ts";
import type { Dialect } from "../dialect.ts";
import { effortOnScale, versionOf } from "../effort.ts";
import { billsCacheWrites, openAiCacheOptions, withCacheMarks } from "./cache-marks.ts";

/** The SDK leaves it out for models that do not reason. */
function reasoningEffort(modelId: string, effort: Effort): string {
  if (/^o\d/.test(modelId)) return effortOnScale(effort, "low", "high");
  const version = versionOf(modelId, "gpt");
  const mustReason = version >= 6 || /codex|pro/.test(modelId);
  if (version < 5.1) return effortOnScale(effort, mustReason ? "low" : "minimal", "high");
  const lowest = mustReason ? "low" : "none";
  if (version < 5.2) return effortOnScale(effort, lowest, "high");
  return effortOnScale(effort, lowest, version < 5.6 ? "xhigh" : "max");
}

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createOpenAI(settings).responses(modelId);
  return {
    takesSchemaWithTools: true,
    generate(request, run) {
      const { options, effort, cacheKey } = request;
      return run(model, {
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
            reasoningEffort: effort && reasoningEffort(modelId, effort),
          },
        },
      });
    },
  };
};
