import { createFetch } from "../../http.ts";
import { type ApiKind, PROVIDERS } from "../../settings/providers.ts";
import type { Reviewer, ReviewerContext, Seat } from "../reviewer.ts";
import { askWithBackup, type Candidate } from "./ask-with-backup.ts";
import { endpointOf, identityOf, modelIdsOf } from "./endpoint.ts";
import { endpointFetch } from "./endpoint-fetch.ts";
import { connectModel } from "./exchange.ts";
import { loadDialect } from "./load-dialect.ts";
import { loadPrices } from "./prices.ts";

/** Larger models would take more, but they miss more in a longer prompt, and batches run side by side. */
const MAX_PROMPT_TOKENS = 40_000;
/** The rest of a context window is for look-ups, thinking and the reply. */
const PROMPT_SHARE = 0.5;

/** Throws a `QuorumError` if the seat lacks its key, model or endpoint. */
export async function openApiReviewer(seat: Seat, { env, effort }: ReviewerContext): Promise<Reviewer> {
  const provider = PROVIDERS[seat.kind as ApiKind];
  const endpoint = await endpointOf(seat.kind as ApiKind, env);
  const modelIds = modelIdsOf(seat, provider, env);
  const plainFetch = endpointFetch(createFetch(provider.isLocal && !endpoint.isMoved ? {} : env), endpoint);

  async function candidateFor(modelId: string): Promise<Candidate> {
    const [{ connect }, prices] = await Promise.all([
      loadDialect(endpoint.kind),
      loadPrices(provider, endpoint.baseUrl, modelId),
    ]);
    const connection = { modelId, baseURL: endpoint.baseUrl, apiKey: endpoint.key, fetch: plainFetch };
    const model = connectModel((own) => connect(own, env), connection, endpoint);
    const window = model.contextWindow ?? prices.contextWindow ?? Infinity;
    const promptTokens = Math.min(MAX_PROMPT_TOKENS, Math.floor(window * PROMPT_SHARE));
    return { modelId, model, effort, refused: new Set(), prices, promptTokens };
  }

  const candidates = await Promise.all(modelIds.map(candidateFor));
  return {
    identity: JSON.stringify([seat.kind, modelIds, identityOf(endpoint), effort]),
    promptTokens: Math.min(...candidates.map(({ promptTokens }) => promptTokens)),
    // The most that it can cost: with the dearer of the two models, and with the prompt written to the cache.
    priceOf(input, output) {
      const costs = candidates.map(({ prices }) => prices.costOf({ input, output, cacheWrite: input }));
      return costs.every((cost) => cost !== null) ? Math.max(...costs) : null;
    },
    ask: askWithBackup(candidates, endpoint),
  };
}
