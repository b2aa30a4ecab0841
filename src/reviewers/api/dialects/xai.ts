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

/** Requests with one key go to one server, and so meet its cache. The SDK has no option for the field. */
const withCacheKey =
  (plainFetch: typeof fetch, cacheKey: string | undefined): typeof fetch =>
  (url, init) =>
    plainFetch(url, {
      ...init,
      body: JSON.stringify({ ...JSON.parse(String(init?.body)), prompt_cache_key: cacheKey }),
    });

export const connect: Dialect = ({ modelId, fetch, ...settings }) => ({
  takesSchemaWithTools: true,
  generate: ({ options, effort, cacheKey }, run) =>
    run(createXai({ ...settings, fetch: withCacheKey(fetch, cacheKey) }).responses(modelId), {
      ...options,
      // By default xAI keeps each response, and the code in it, for 30 days.
      providerOptions: { xai: { store: false, reasoningEffort: effort && reasoningEffort(modelId, effort) } },
    }),
});
