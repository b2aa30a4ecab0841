import { createXai } from "@ai-sdk/xai";
import type { Effort } from "../../reviewer.ts";
import type { Dialect } from "../dialect.ts";
import { effortOnScale, versionOf } from "../effort.ts";

function reasoningEffort(modelId: string, effort: Effort): string | undefined {
  // `grok-4.20` came before `grok-4.3`, and `grok-build-0.1` has no setting either.
  const version = versionOf(modelId, "grok");
  if (version < 4.3) return undefined;
  return effortOnScale(effort, version < 4.5 ? "none" : "low", version < 4.6 ? "high" : "xhigh");
}

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createXai(settings).chat(modelId);
  return {
    takesSchemaWithTools: true,
    generate: ({ options, effort, cacheKey }, run) =>
      run(model, {
        ...options,
        // Requests with one id go to one server, and so meet its cache.
        headers: { "x-grok-conv-id": cacheKey },
        providerOptions: { xai: { reasoningEffort: effort && reasoningEffort(modelId, effort) } },
      }),
  };
};
