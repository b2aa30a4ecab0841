import { createAnthropic } from "@ai-sdk/anthropic";
import type { Dialect } from "../dialect.ts";
import { versionOf } from "../effort.ts";
import { withCacheMarks } from "./parts/cache-marks.ts";
import { outputLimitOf, thinkingOptions } from "./parts/claude.ts";

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createAnthropic(settings)(modelId);
  const version = versionOf(modelId, "claude");
  return {
    takesSchemaWithTools: true,
    generate(request, run) {
      const { options, effort } = request;
      const outputLimit = outputLimitOf(request);
      const thinking = effort ? thinkingOptions(version, effort, outputLimit) : {};
      return run(model, {
        ...options,
        prompt: withCacheMarks(request, "anthropic"),
        // The SDK adds the thinking budget to the limit.
        maxOutputTokens: outputLimit - (thinking.thinking?.budgetTokens ?? 0),
        // For older models the SDK would force a tool call instead, which rules out thinking.
        responseFormat: version >= 4.5 ? options.responseFormat : undefined,
        // A tool's arguments are of no use until they are whole, and gateways refuse the field that streams them.
        providerOptions: { anthropic: { ...thinking, structuredOutputMode: "outputFormat", toolStreaming: false } },
      });
    },
  };
};
