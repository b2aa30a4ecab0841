import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { Dialect } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { openAiCacheOptions, withCacheMarks } from "./parts/cache-marks.ts";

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
    async generate(request, run) {
      const { options, effort, maxRates } = request;
      const cacheOptions = openAiCacheOptions(modelId, request);
      const openrouter = {
        ...(effort && { reasoning: { effort: effortOnScale(effort, "minimal", "xhigh") } }),
        ...(cacheOptions && { prompt_cache_options: cacheOptions }),
        // Each host behind it has a price of its own.
        ...(maxRates && { provider: { max_price: { prompt: `${maxRates.input}`, completion: `${maxRates.output}` } } }),
      };
      const reply = await run(model, {
        ...options,
        prompt: modelId.includes("anthropic/") ? withCacheMarks(request, "anthropic") : options.prompt,
        providerOptions: { openrouter },
      });
      return { ...reply, costUsd: chargedFor(reply.usage.raw ?? {}) };
    },
  };
};
