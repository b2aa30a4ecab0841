import { closedObject } from "../prompts/compose.ts";
import { fieldsOf, textOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";

const KINDS = ["confirmed", "refuted", "harmless", "preexisting", "unsure"] as const;

const HARMS = ["critical", "warning"] as const;

export type Verdict = Readonly<{
  kind: (typeof KINDS)[number];
  reason: string;
  file: string | undefined;
  quote: string | undefined;
  /** How harmful a confirmed claim is. */
  severity: "critical" | "warning" | undefined;
  /** The number of a claim or finding with the same root cause. */
  sameAs: number | undefined;
}>;

/** By the number of the claim, and of the pair. */
export type Verdicts = Readonly<{ onClaims: ReadonlyMap<number, Verdict>; samePairs: ReadonlySet<number> }>;

const TEXT_OR_NULL = { type: ["string", "null"] };

export const VERDICTS_SCHEMA = closedObject({
  verdicts: {
    type: "array",
    items: closedObject({
      claim: { type: "integer" },
      reason: { type: "string" },
      verdict: { type: "string", enum: KINDS },
      severity: TEXT_OR_NULL,
      file: TEXT_OR_NULL,
      quote: TEXT_OR_NULL,
      sameAs: { type: ["integer", "null"] },
    }),
  },
  pairs: { type: "array", items: closedObject({ pair: { type: "integer" }, same: { type: "boolean" } }) },
});

const entriesOf = (list: unknown): ReadonlyMap<string, unknown>[] => (Array.isArray(list) ? list.map(fieldsOf) : []);
const numberOf = (value: unknown): number => Number(/\d+/.exec(String(value))?.[0]);

export function readVerdicts(text: string): Verdicts | { failure: string } {
  const listOf = (value: unknown): unknown => (Array.isArray(value) ? value : fieldsOf(value).get("verdicts"));
  const found = findJson(text, (value) => entriesOf(listOf(value)).some((entry) => entry.has("verdict")));
  if ("failure" in found) return found;
  const onClaims = new Map<number, Verdict>();
  for (const entry of entriesOf(listOf(found.value))) {
    const word =
      textOf(entry, "verdict")
        ?.toLowerCase()
        .replace(/[^a-z]/g, "") ?? "";
    const kind = KINDS.find((kind) => word.startsWith(kind.slice(0, 6)));
    const verdict = kind && {
      kind,
      reason: textOf(entry, "reason") ?? "",
      file: textOf(entry, "file"),
      quote: textOf(entry, "quote"),
      severity: HARMS.find((harm) => harm === textOf(entry, "severity")?.toLowerCase()),
      sameAs: numberOf(entry.get("sameas")) || undefined,
    };
    if (verdict) onClaims.set(numberOf(entry.get("claim") ?? entry.get("id")), verdict);
  }
  if (onClaims.size === 0) return { failure: "The reply holds no verdict that can be read." };
  const same = entriesOf(fieldsOf(found.value).get("pairs")).filter((entry) =>
    /^true$/i.test(String(entry.get("same"))),
  );
  return { onClaims, samePairs: new Set(same.map((entry) => numberOf(entry.get("pair")))) };
}
