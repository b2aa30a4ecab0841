import { createAnthropic } from "@ai-sdk/anthropic";
import type { Effort } from "../../reviewer.ts";
import type { Dialect } from "../dialect.ts";
import { thinkingBudget, versionOf } from "../effort.ts";
import { withCacheMarks } from "./cache-marks.ts";

const SMALLEST_BUDGET = 1024;

/** The API wants a limit, and thinking counts towards it. */
const usualOutputLimit = (effort: Effort | undefined): number =>
  effort === "xhigh" || effort === "max" ? 64_000 : 32_000;

type Thinking = { thinking?: { type: "adaptive" | "enabled"; budgetTokens?: number }; effort?: Effort };

function thinkingOptions(version: number, effort: Effort, outputLimit: number): Thinking {
  if (version < 4.6) {
    const budgetTokens = thinkingBudget(effort, outputLimit);
    return budgetTokens < SMALLEST_BUDGET ? {} : { thinking: { type: "enabled", budgetTokens } };
  }
  if (effort === "min") return { effort: "low" };
  return { thinking: { type: "adaptive" }, effort: effort === "xhigh" && version < 4.7 ? "high" : effort };
}

export const connect: Dialect = ({ modelId, ...settings }) => {
  const model = createAnthropic(settings)(modelId);
  const version = versionOf(modelId, "claude");
  return {
    takesSchemaWithTools: true,
    generate(request, run) {
      const { options, effort, refused } = request;
      const outputLimit = options.maxOutputTokens ?? (refused.has("output limit") ? 8192 : usualOutputLimit(effort));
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
