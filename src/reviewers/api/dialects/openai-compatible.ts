import { createOpenAICompatible, type MetadataExtractor } from "@ai-sdk/openai-compatible";
import type { Dialect, Request } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { assertWholePromptWasRead } from "./parts/cut-prompt.ts";

/** Medium is the usual default, and many servers refuse the field, so it is sent only to ask for something else. */
const reasoningEffort = ({ effort }: Request): string | undefined =>
  effort === undefined || effort === "medium" ? undefined : effortOnScale(effort, "low", "high");

/**
 * The SDK files Gemini's thought signatures under the name of the provider, and sends back only those under `google`.
 * A server that gives none is sent none.
 */
const NAME = "google";

/** Ollama gives itself away in every reply, and in every event of a stream. */
function watchForOllama(onFound: () => void): MetadataExtractor {
  const look = (body: unknown): undefined => {
    if ((body as { system_fingerprint?: unknown }).system_fingerprint === "fp_ollama") onFound();
  };
  return {
    extractMetadata: async ({ parsedBody }) => look(parsedBody),
    createStreamExtractor: () => ({ processChunk: look, buildMetadata: () => undefined }),
  };
}

export const connect: Dialect = ({ modelId, ...settings }) => ({
  // vLLM, llama.cpp and others enforce a schema in a way that leaves no room for a tool call.
  takesSchemaWithTools: false,
  async generate(request, run) {
    let isOllama = false;
    const model = createOpenAICompatible({
      ...settings,
      name: NAME,
      supportsStructuredOutputs: true,
      includeUsage: !request.refused.has("stream usage"),
      metadataExtractor: watchForOllama(() => {
        isOllama = true;
      }),
    })(modelId);
    const { maxOutputTokens, ...options } = request.options;
    const limitName = request.refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens";
    const fields = { [limitName]: maxOutputTokens, reasoningEffort: reasoningEffort(request) };
    const reply = await run(model, { ...options, providerOptions: { [NAME]: fields } });
    if (isOllama) assertWholePromptWasRead(options.prompt, reply);
    return reply;
  },
});
