import { createFetch } from "../../base/http.ts";
import { type ApiKind, PROVIDERS } from "../../settings/providers.ts";
import { statedPriceOf } from "../../settings/stated-price.ts";
import type { Reviewer, ReviewerContext, Seat } from "../reviewer.ts";
import { askWithBackup, type Candidate } from "./ask-with-backup.ts";
import { loadPrices } from "./cost/prices.ts";
import { assertCapCanHold, withinCap } from "./cost/within-cap.ts";
import { endpointOf, hideSecrets, identityOf, modelIdsOf } from "./endpoint.ts";
import { loadDialect } from "./load-dialect.ts";
import { endpointFetch } from "./wire/endpoint-fetch.ts";
import { connectModel } from "./wire/exchange.ts";

/** Larger models would take more, but they miss more in a longer prompt, and batches run side by side. */
const MAX_PROMPT_TOKENS = 40_000;
/** The rest of a context window is for look-ups, thinking and the reply. */
const PROMPT_SHARE = 0.5;

/** Throws a `QuorumError` if the seat lacks its key, model or endpoint, or cannot keep to the cost cap. */
export async function openApiReviewer(seat: Seat, context: ReviewerContext): Promise<Reviewer> {
  const { env, effort, maxCost } = context;
  const provider = PROVIDERS[seat.kind as ApiKind];
  const endpoint = await endpointOf(seat.kind as ApiKind, env);
  const modelIds = modelIdsOf(seat, provider, env);
  const plainFetch = endpointFetch(createFetch(provider.isLocal && !endpoint.isMoved ? {} : env), endpoint);

  async function candidateFor(modelId: string): Promise<Candidate> {
    const [{ connect }, prices] = await Promise.all([
      loadDialect(endpoint.kind),
      loadPrices(provider, endpoint.baseUrl, modelId, statedPriceOf(context.prices ?? [], seat.kind, modelId)),
    ]);
    if (maxCost !== undefined) assertCapCanHold(seat.kind, modelId, prices, maxCost);
    const connection = { modelId, baseURL: endpoint.baseUrl, apiKey: endpoint.key, fetch: plainFetch };
    const model = connectModel((own) => connect(own, env), connection, endpoint);
    const window = model.contextWindow ?? prices.contextWindow ?? Infinity;
    const promptTokens = Math.min(MAX_PROMPT_TOKENS, Math.floor(window * PROMPT_SHARE));
    return { modelId, model: withinCap(model, modelId, prices), effort, refused: new Set(), prices, promptTokens };
  }

  const candidates = await Promise.all(modelIds.map(candidateFor));
  return {
    identity: JSON.stringify([seat.kind, modelIds, identityOf(endpoint), effort]),
    promptTokens: Math.min(...candidates.map(({ promptTokens }) => promptTokens)),
    priceOf: (input, output) => candidates[0]?.prices.costOf({ input, output }) ?? null,
    worstCase: (input, limit) => Math.max(...candidates.map(({ prices }) => prices.worstCase(input, limit))),
    reads: "through tools",
    hideSecrets: (text) => hideSecrets(text, endpoint),
    ask: askWithBackup(candidates, endpoint),
  };
}
