import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Dialect, Request } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { assertWholePromptWasRead } from "./cut-prompt.ts";

/** Medium is the usual default, and many servers refuse the field, so it is sent only to ask for something else. */
const reasoningEffort = ({ effort }: Request): string | undefined =>
  effort === undefined || effort === "medium" ? undefined : effortOnScale(effort, "low", "high");

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createOpenAICompatible({ name: "endpoint", supportsStructuredOutputs: true, ...settings })(modelId);
  return {
    // vLLM, llama.cpp and others enforce a schema in a way that leaves no room for a tool call.
    takesSchemaWithTools: false,
    async generate(request) {
      const { maxOutputTokens, ...options } = request.options;
      const limitName = request.refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens";
      const endpoint = { [limitName]: maxOutputTokens, reasoningEffort: reasoningEffort(request) };
      const reply = await model.doGenerate({ ...options, providerOptions: { endpoint } });
      const { system_fingerprint } = (reply.response?.body ?? {}) as { system_fingerprint?: unknown };
      if (system_fingerprint === "fp_ollama") assertWholePromptWasRead(options.prompt, reply);
      return reply;
    },
  };
};
