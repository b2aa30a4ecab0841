import type { JSONObject, LanguageModelV3 } from "@ai-sdk/provider";
import type { Effort } from "../../reviewer.ts";
import type { Model } from "../dialect.ts";
import { effortOnScale, thinkingBudget, versionOf } from "../effort.ts";

const SMALLEST_BUDGET = 512;

function thinkingConfig(modelId: string, effort: Effort, outputLimit: number | undefined): JSONObject | undefined {
  const version = versionOf(modelId, "gemini");
  if (version < 2.5 || !modelId.includes("gemini")) return undefined;
  if (version < 3) return { thinkingBudget: Math.max(SMALLEST_BUDGET, thinkingBudget(effort, outputLimit)) };
  if (effort === "medium" && modelId.includes("gemini-3-pro")) return { thinkingLevel: "high" };
  const lowest = modelId.includes("flash") ? "minimal" : "low";
  return { thinkingLevel: effortOnScale(effort, lowest, /hydrogen|neon/.test(modelId) ? "xhigh" : "high") };
}

/** What the Gemini API and Vertex AI have in common. Both cache a repeated start without being asked. */
export const googleModel = (model: LanguageModelV3): Model => ({
  takesSchemaWithTools: versionOf(model.modelId, "gemini") >= 3,
  generate: ({ options, effort }) =>
    model.doGenerate({
      ...options,
      providerOptions: {
        google: { thinkingConfig: effort && thinkingConfig(model.modelId, effort, options.maxOutputTokens) },
      },
    }),
});
