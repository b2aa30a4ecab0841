import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { Dialect } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { withCacheMarks } from "./cache-marks.ts";

type Charges = { cost?: number; is_byok?: boolean; cost_details?: { upstream_inference_cost?: number | null } };

/** With the user's own key for the provider, `cost` is OpenRouter's fee alone. */
function chargedFor({ cost, is_byok, cost_details }: Charges): number | undefined {
  return cost !== undefined && is_byok ? cost + (cost_details?.upstream_inference_cost ?? 0) : cost;
}

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createOpenRouter(settings).chat(modelId);
  return {
    // Many of the hosts behind it enforce a schema in a way that leaves no room for a tool call.
    takesSchemaWithTools: false,
    async generate({ options, effort, cacheKey }, run) {
      const reply = await run(model, {
        ...options,
        prompt: cacheKey && modelId.includes("anthropic/") ? withCacheMarks(options) : options.prompt,
        providerOptions: effort && { openrouter: { reasoning: { effort: effortOnScale(effort, "minimal", "xhigh") } } },
      });
      return { ...reply, costUsd: chargedFor(reply.usage.raw ?? {}) };
    },
  };
};
