import type { Transformer } from "node:stream/web";
import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { createXai } from "@ai-sdk/xai";
import type { Effort } from "../../../settings/effort.ts";
import type { Dialect, ModelResponse, Run, SdkModel } from "../dialect.ts";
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

type Output = Readonly<{ output?: readonly { content?: readonly { refusal?: string }[] | null }[] }>;

const refusalIn = (response: unknown): string | undefined =>
  (response as Output | undefined)?.output?.flatMap(({ content }) => content ?? []).find((part) => part.refusal)
    ?.refusal;

/** The SDK drops a refusal, which would leave an empty reply with no reason, and no turn for the backup. */
async function runKeepingRefusal(
  run: Run,
  model: SdkModel,
  options: LanguageModelV3CallOptions,
): Promise<ModelResponse> {
  let event: Readonly<{ type?: string; response?: unknown }> | undefined;
  const watch: Transformer<LanguageModelV3StreamPart, LanguageModelV3StreamPart> = {
    transform(part, controller) {
      if (part.type === "raw") event = part.rawValue as typeof event;
      // It also reports each of the refusal's own events as an error.
      else if (part.type !== "error" || !event?.type?.startsWith("response.refusal")) controller.enqueue(part);
    },
  };
  const watched: SdkModel = {
    doGenerate: (options) => model.doGenerate(options),
    async doStream(options) {
      const { stream } = await model.doStream({ ...options, includeRawChunks: true });
      return { stream: stream.pipeThrough(new TransformStream(watch)) };
    },
  };
  const reply = await run(watched, options);
  const text = refusalIn(event?.response ?? reply.response?.body);
  if (!text) return reply;
  return { ...reply, content: [{ type: "text", text }], finishReason: { unified: "content-filter", raw: "refusal" } };
}

export const connect: Dialect = ({ modelId, fetch, ...settings }) => ({
  takesSchemaWithTools: true,
  generate: ({ options, effort, cacheKey }, run) =>
    runKeepingRefusal(run, createXai({ ...settings, fetch: withCacheKey(fetch, cacheKey) }).responses(modelId), {
      ...options,
      // By default xAI keeps each response, and the code in it, for 30 days.
      providerOptions: { xai: { store: false, reasoningEffort: effort && reasoningEffort(modelId, effort) } },
    }),
});
