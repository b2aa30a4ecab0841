import type { Usage } from "../reviewer.ts";
import type { Reply } from "./dialect.ts";
import type { Provider } from "./providers.ts";

/** `input` includes the tokens read from and written to the provider's cache. */
type Tokens = Readonly<{ input: number; output: number; cacheRead?: number; cacheWrite?: number }>;

export type Prices = Readonly<{ costOf: (tokens: Tokens) => number | null; contextWindow?: number | undefined }>;

/** The table is large, so it is loaded only where it can hold a price: hosted endpoints are all on HTTPS. */
export async function loadPrices(provider: Provider, baseUrl: string, modelId: string): Promise<Prices> {
  if (provider.isLocal) return { costOf: () => 0 };
  if (!provider.priceList && !baseUrl.startsWith("https:")) return { costOf: () => null };
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const providerId = provider.priceList ?? findProvider({ providerApiUrl: baseUrl })?.id;

  function lookUp({ input, output, cacheRead = 0, cacheWrite = 0 }: Tokens) {
    // Without a provider the table would guess one from the model's name.
    if (!providerId) return null;
    const usage = {
      input_tokens: Math.max(input, cacheRead + cacheWrite),
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    return calcPrice(usage, modelId, { providerId });
  }

  return {
    costOf: (tokens) => lookUp(tokens)?.total_price ?? null,
    contextWindow: lookUp({ input: 0, output: 0 })?.model.context_window,
  };
}

export function addUsage(total: Usage, { usage, costUsd }: Reply, prices: Prices): Usage {
  const { total: input = 0, cacheRead, cacheWrite } = usage.inputTokens;
  const { total: output = 0 } = usage.outputTokens;
  const listed = prices.costOf({ input, output, cacheRead, cacheWrite });
  // No prompt has no tokens: the endpoint did not count them, and only a free model's cost is then known.
  const cost = costUsd ?? (input > 0 || prices.costOf({ input: 1, output: 1 }) === 0 ? listed : null);
  return {
    inputTokens: total.inputTokens + input,
    outputTokens: total.outputTokens + output,
    costUsd: total.costUsd === null || cost === null ? null : total.costUsd + cost,
  };
}
