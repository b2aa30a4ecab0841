import type { Provider } from "../../../settings/providers.ts";
import type { StatedPrice } from "../../../settings/stated-price.ts";
import type { Usage } from "../../reviewer.ts";
import type { ModelResponse } from "../dialect.ts";

import { type Rates, recentRatesOf } from "./recent-prices.ts";

/** `input` includes the tokens read from and written to the provider's cache. */
type Tokens = Readonly<{ input: number; output: number; cacheRead?: number; cacheWrite?: number }>;

type PriceList = Readonly<{
  costOf: (tokens: Tokens) => number | null;
  contextWindow?: number | undefined;
  /** The price goes by the name of an Azure deployment, which its owner chose and which may hide a dearer model. */
  isGuess?: boolean;
}>;

export type Prices = PriceList &
  Readonly<{
    /** The most that a request with this output limit can cost. Infinite if the price is unknown. */
    worstCase: (inputTokens: number, outputLimit: number) => number;
  }>;

/** What Anthropic and OpenAI charge for writing a prompt to their caches. */
const CACHE_WRITE_FACTOR = 1.25;
/** xAI's output limit counts the visible reply alone, and no other limit bounds the reasoning. */
const REASONS_PAST_THE_LIMIT = /grok(?!.*non-reasoning)/i;
const LARGEST_GROK_WINDOW = 2_000_000;

const costAt =
  (rates: Rates): PriceList["costOf"] =>
  ({ input, output, cacheRead = 0, cacheWrite = 0 }) => {
    const isLong = input > (rates.longFrom ?? Infinity);
    const uncached = Math.max(0, input - cacheRead - cacheWrite);
    const prompt = (uncached + cacheWrite * CACHE_WRITE_FACTOR) * rates.input + cacheRead * rates.cacheRead;
    return (prompt * (isLong ? 2 : 1) + output * rates.output * (isLong ? 1.5 : 1)) / 1e6;
  };

/** The table is large, so it is loaded only where it can hold a price: hosted endpoints are all on HTTPS. */
async function loadPriceList(provider: Provider, baseUrl: string, modelId: string): Promise<PriceList> {
  if (provider.isLocal) return { costOf: () => 0 };
  if (!provider.priceList && !baseUrl.startsWith("https:")) return { costOf: () => null };
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const host = findProvider({ providerApiUrl: baseUrl })?.id;
  const providerId = provider.priceList ?? host;
  // Without a provider the table would guess one from the model's name.
  if (!providerId) return { costOf: () => null };

  const lookUp = ({ input, output, cacheRead = 0, cacheWrite = 0 }: Tokens) => {
    const usage = {
      input_tokens: Math.max(input, cacheRead + cacheWrite),
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    return calcPrice(usage, modelId, { providerId });
  };
  const recent = recentRatesOf(modelId);
  return {
    costOf: recent ? costAt(recent) : (tokens) => lookUp(tokens)?.total_price ?? null,
    contextWindow: lookUp({ input: 0, output: 0 })?.model.context_window,
    isGuess: [providerId, host].includes("azure"),
  };
}

/** A price that the user stated comes before any list. */
export async function loadPrices(
  provider: Provider,
  baseUrl: string,
  modelId: string,
  stated: StatedPrice | undefined,
): Promise<Prices> {
  const { costOf: listed, contextWindow, isGuess } = await loadPriceList(provider, baseUrl, modelId);
  const costOf = stated ? costAt({ ...stated, cacheRead: stated.input }) : listed;
  const unlimited = REASONS_PAST_THE_LIMIT.test(modelId) ? (contextWindow ?? LARGEST_GROK_WINDOW) : 0;
  return {
    costOf,
    contextWindow,
    isGuess: isGuess && !stated,
    worstCase(input, outputLimit) {
      const output = Math.max(outputLimit, unlimited);
      // Some lists price a cache write above plain input, and some below it.
      return Math.max(...[0, input].map((cacheWrite) => costOf({ input, output, cacheWrite }) ?? Infinity));
    },
  };
}

/** With the reasoning, which some OpenAI-style endpoints count in their total alone. */
export function outputTokensOf({ usage }: ModelResponse): number {
  const { total_tokens: total, prompt_tokens: prompt } = usage.raw ?? {};
  const rest = typeof total === "number" && typeof prompt === "number" ? total - prompt : 0;
  return Math.max(usage.outputTokens.total ?? 0, rest);
}

/** Null if the price is unknown, or the endpoint did not count the tokens. */
export function costOfReply(reply: ModelResponse, prices: Prices): number | null {
  const { total: input = 0, cacheRead, cacheWrite } = reply.usage.inputTokens;
  const output = outputTokensOf(reply);
  const isCounted = input > 0 && (output > 0 || reply.content.length === 0);
  const isFree = prices.costOf({ input: 1, output: 1 }) === 0;
  return reply.costUsd ?? (isCounted || isFree ? prices.costOf({ input, output, cacheRead, cacheWrite }) : null);
}

export function addUsage(total: Usage, reply: ModelResponse, prices: Prices): Usage {
  const cost = costOfReply(reply, prices);
  return {
    inputTokens: total.inputTokens + (reply.usage.inputTokens.total ?? 0),
    outputTokens: total.outputTokens + outputTokensOf(reply),
    costUsd: total.costUsd === null || cost === null ? null : total.costUsd + cost,
  };
}
