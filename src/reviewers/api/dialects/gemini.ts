import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { JSONObject } from "@ai-sdk/provider";
import type { Effort } from "../../../settings/effort.ts";
import type { Dialect } from "../dialect.ts";
import { effortOnScale, thinkingBudget, versionOf } from "../effort.ts";

const SMALLEST_BUDGET = 512;

function thinkingConfig(modelId: string, effort: Effort, outputLimit: number | undefined): JSONObject | undefined {
  const version = versionOf(modelId, "gemini");
  if (version < 2.5 || !modelId.includes("gemini")) return undefined;
  if (version < 3) return { thinkingBudget: Math.max(SMALLEST_BUDGET, thinkingBudget(effort, outputLimit)) };
  if (effort === "medium" && modelId.includes("gemini-3-pro")) return { thinkingLevel: "high" };
  // Flash lost `minimal` with 3.7. A refused level would leave the model at its default, which is dearer than `low`.
  const lowest = modelId.includes("flash") && version < 3.7 ? "minimal" : "low";
  return { thinkingLevel: effortOnScale(effort, lowest, /hydrogen|neon/.test(modelId) ? "xhigh" : "high") };
}

/** Google caches a repeated start of a prompt without being asked. */
export const googleDialect =
  (name?: string): Dialect =>
  ({ modelId, ...settings }) => {
    const model = createGoogleGenerativeAI({ ...settings, name })(modelId);
    return {
      takesSchemaWithTools: versionOf(modelId, "gemini") >= 3,
      generate: ({ options, effort }, run) =>
        run(model, {
          ...options,
          providerOptions: {
            google: { thinkingConfig: effort && thinkingConfig(modelId, effort, options.maxOutputTokens) },
          },
        }),
    };
  };

export const connect = googleDialect();
