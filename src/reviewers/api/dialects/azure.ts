import { createAzure } from "@ai-sdk/azure";
import { unique } from "../../../base/collections.ts";
import type { Effort } from "../../../settings/effort.ts";
import type { Dialect } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { reasoningEffort, responsesOptions } from "./openai.ts";

export { completeEndpoint } from "./parts/azure-endpoint.ts";

/** A deployment's name is only a hint at its model, so a level that is refused gives way to the nearest common one. */
function levelsFor(deployment: string, effort: Effort): string[] {
  const hinted = reasoningEffort(deployment.toLowerCase(), effort);
  return unique([hinted, ...(hinted === "max" ? ["xhigh"] : []), effortOnScale(effort, "low", "high")]);
}

export const connect: Dialect = ({ modelId, baseURL, apiKey, fetch }) => {
  const hasOnlyChat = /\/deployments(\/[^/]+)?$/.test(baseURL);
  const root = baseURL.endsWith("/deployments") ? `${baseURL}/${encodeURIComponent(modelId)}` : baseURL;
  const url = `${root}/${hasOnlyChat ? "chat/completions" : "responses"}`;
  // The SDK chooses a path and a version by the host's name, which says nothing behind a gateway or a private link.
  const azure = createAzure({ baseURL, apiKey, fetch: (_, init) => fetch(url, init) });
  return {
    takesSchemaWithTools: true,
    countEffortForms: (effort) => levelsFor(modelId, effort).length,
    generate(request, run) {
      const { options, effort, effortForm, refused } = request;
      // The SDK goes by the name, and would leave the effort out for one that it does not know.
      const reasoning = effort && { forceReasoning: true, reasoningEffort: levelsFor(modelId, effort)[effortForm] };
      if (!hasOnlyChat) return run(azure.responses(modelId), responsesOptions(modelId, request, { ...reasoning }));
      // Older versions know neither the developer role nor `max_completion_tokens`, and reasoning models need the latter.
      const forceReasoning = effort !== undefined || refused.has("max_tokens");
      const openai = { ...reasoning, forceReasoning, systemMessageMode: "system" };
      return run(azure.chat(modelId), { ...options, providerOptions: { openai } });
    },
  };
};
