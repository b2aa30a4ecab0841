import { createFetch } from "../../http.ts";
import { type ApiKind, PROVIDERS } from "../../settings/providers.ts";
import {
  type Answer,
  NO_USAGE,
  type Question,
  type Reviewer,
  type ReviewerContext,
  type Seat,
  type Usage,
} from "../reviewer.ts";
import { checkedFetch } from "./checked-fetch.ts";
import { converse } from "./converse.ts";
import { type Endpoint, endpointOf, identityOf, modelIdsOf } from "./endpoint.ts";
import { endpointFetch } from "./endpoint-fetch.ts";
import { CallError, type Fault } from "./fault.ts";
import { loadDialect } from "./load-dialect.ts";
import { addUsage, loadPrices, type Prices } from "./prices.ts";
import { type Line, send, type Turn } from "./send.ts";

/** Larger models would take more, but they miss more in a longer prompt, and batches run side by side. */
const MAX_PROMPT_TOKENS = 40_000;
/** The rest of a context window is for look-ups, thinking and the reply. */
const PROMPT_SHARE = 0.5;

type Candidate = Line & Readonly<{ modelId: string; prices: Prices; promptTokens: number }>;

function faultOf(error: unknown, { signal }: Question, { baseUrl, baseUrlVariable }: Endpoint): Fault {
  if (signal.aborted) return { kind: "call", reason: "No answer came in time. Raise --timeout, or lower --effort." };
  if (error instanceof CallError) return error.fault;
  // The SDK's own message repeats the response, which may hold anything.
  return {
    kind: "call",
    reason: `The response of ${baseUrl} is not in this provider's format. Check ${baseUrlVariable}.`,
  };
}

/** Asks the model, and its backup when it is unavailable. After that, later questions go straight to the backup. */
function asker(candidates: readonly Candidate[], endpoint: Endpoint): Reviewer["ask"] {
  const unavailable = new Set<Candidate>();
  return async (question): Promise<Answer> => {
    let usage: Usage = NO_USAGE;
    const askOne = (candidate: Candidate): Promise<string> => {
      const channel = {
        async send(turn: Turn) {
          const reply = await send(candidate, question, turn);
          usage = addUsage(usage, reply, candidate.prices);
          return reply;
        },
        takesTools: () => !candidate.refused.has("tools"),
        mayContinue: () => question.mayContinue?.(usage) ?? true,
        // About half as much as the prompt itself may take.
        lookupBytes: candidate.promptTokens * 1.5,
      };
      return converse(channel, question);
    };

    let fault: Fault = { kind: "call", reason: "" };
    for (const candidate of candidates.filter((candidate) => !unavailable.has(candidate))) {
      try {
        const text = await askOne(candidate);
        const [first] = candidates;
        const notice = `${first?.modelId} was overloaded or out of quota, so its backup ${candidate.modelId} answered.`;
        return { usage, text, notice: candidate === first ? undefined : notice };
      } catch (error) {
        fault = faultOf(error, question, endpoint);
        if (!fault.isUnavailable || candidate === candidates.at(-1)) break;
        unavailable.add(candidate);
      }
    }
    const before = [...unavailable].map(({ modelId }) => `${modelId} was unavailable, and its backup failed too. `);
    return { usage, failure: { kind: fault.kind, reason: before.join("") + fault.reason } };
  };
}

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
    const fetch = checkedFetch(plainFetch, endpoint, modelId);
    const model = connect({ modelId, baseURL: endpoint.baseUrl, apiKey: endpoint.key, fetch }, env);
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
    ask: asker(candidates, endpoint),
  };
}
