import type { ValueType } from "./options/option.ts";

/** US dollars for a million tokens. */
export type StatedPrice = Readonly<{ input: number; output: number }>;

const ENTRY = /^([^\s=]+)\s*=\s*\$?(\d*\.?\d+)\s*\/\s*\$?(\d*\.?\d+)$/;

export const priceEntry: ValueType<string> = {
  expected: "`kind:model=INPUT/OUTPUT`, in dollars for a million tokens, such as `openai:my-model=2.5/10`",
  read: (raw) => (typeof raw === "string" && ENTRY.test(raw.trim()) ? raw.trim() : undefined),
  jsonSchema: { type: "string", pattern: ENTRY.source },
};

/** The entry for this model, or else the one for its whole kind. */
export function statedPriceOf(entries: readonly string[], kind: string, modelId: string): StatedPrice | undefined {
  const prices = new Map(
    entries.map((entry) => {
      const [, name = "", input, output] = ENTRY.exec(entry) ?? [];
      return [name.toLowerCase(), { input: Number(input), output: Number(output) }];
    }),
  );
  return prices.get(`${kind}:${modelId}`.toLowerCase()) ?? prices.get(kind);
}
