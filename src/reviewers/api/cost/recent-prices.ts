/** US dollars for a million tokens. */
export type Rates = Readonly<{
  input: number;
  output: number;
  cacheRead: number;
  /** Past this many tokens of prompt, input costs twice as much and output half as much again. */
  longFrom?: number;
}>;

const gpt = (input: number, output: number, cacheRead: number): Rates => ({
  input,
  output,
  cacheRead,
  longFrom: 272_000,
});

/**
 * Models that genai-prices 0.1.13 lacks or prices too low, from the price list of LiteLLM 1.115.1 (2026-12-29).
 * Remove a row when the bundled table has caught up with it.
 */
const RECENT_RATES = new Map<string, Rates>([
  ["gpt-5.6", gpt(5, 30, 0.5)],
  ["gpt-5.6-sol", gpt(5, 30, 0.5)],
  ["gpt-6.1-terra", gpt(1, 5, 0.05)],
  ["gpt-6.2-sol", gpt(2, 10, 0.1)],
  ["gpt-6.2-astra", gpt(8, 40, 0.4)],
  ["gpt-6.3-astra", gpt(8, 40, 0.4)],
  ["claude-fable-5-2", { input: 8, output: 40, cacheRead: 0.2 }],
  ["gemini-4-hydrogen", { input: 1.5, output: 7.5, cacheRead: 0.075 }],
  ["gemini-4-neon", { input: 3, output: 15, cacheRead: 0.15 }],
  ["gemini-4-carbon", { input: 4, output: 20, cacheRead: 0.2 }],
]);

/** Bedrock charges this much more for a model that is kept to a region. */
const REGIONAL = 1.1;

/** Takes a maker's own id, with or without a date, or OpenRouter's or Bedrock's id for the same model. */
export function recentRatesOf(modelId: string): Rates | undefined {
  const [, region, name = ""] =
    /^(?:([a-z-]+)\.(?=\w+\.))?(?:(?:openai|anthropic|google)[./])?(.*?)(?:-\d{4}-?\d\d-?\d\d)?$/.exec(modelId) ?? [];
  const rates = RECENT_RATES.get(name);
  if (!rates || !region || region === "global") return rates;
  const { input, output, cacheRead } = rates;
  return { ...rates, input: input * REGIONAL, output: output * REGIONAL, cacheRead: cacheRead * REGIONAL };
}
