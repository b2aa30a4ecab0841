import type { Environment } from "../environment.ts";
import { findSecrets } from "./find-secrets.ts";
import { MASK } from "./mask.ts";
import type { Secret } from "./secret.ts";
import { isNoIdentifier } from "./values.ts";

export type Masker = Readonly<{
  /** Finds the secrets of a text, and remembers the long ones. */
  scan: (text: string, path?: string) => Promise<Secret[]>;
  /** Keeps the number of lines. */
  mask: (text: string, path?: string) => Promise<string>;
  maskLines: (lines: readonly string[], path?: string) => Promise<string[]>;
  /** Masks only the values met before, so it cannot break a reply's JSON. */
  maskKnown: (text: string) => string;
}>;

/** A shorter value could be an ordinary word. */
const SHORTEST = 12;
const LONG_WORD = new RegExp(String.raw`[^\s"\\]{${SHORTEST},}`, "g");

/** One review's memory of secrets: a value found in one place, or held by the environment, is masked in every other. */
export function createMasker(env: Environment, credentials: readonly string[] = []): Masker {
  const known = new Set<string>();
  // By how the values start, so that masking takes no longer when many are known.
  const lengths = new Map<string, Set<number>>();
  function remember(value = ""): void {
    if (value.match(LONG_WORD)?.[0] !== value || !/\d|[a-z][A-Z]/.test(value)) return;
    const start = value.slice(0, SHORTEST);
    known.add(value);
    lengths.set(start, (lengths.get(start) ?? new Set<number>()).add(value.length));
  }
  for (const [name, value] of Object.entries(env)) {
    if (/[_-](KEY|TOKEN|SECRET|PASSWORD)$/.test(name)) remember(value?.trim());
  }
  for (const secret of credentials) remember(secret);

  async function scan(text: string, path?: string): Promise<Secret[]> {
    const secrets = await findSecrets(text, path);
    for (const { value, certainty } of secrets) if (certainty !== "possible" || isNoIdentifier(value)) remember(value);
    return secrets;
  }

  function maskWord(word: string): string {
    let [masked, done] = ["", 0];
    for (let at = 0; at + SHORTEST <= word.length; at++) {
      for (const length of lengths.get(word.slice(at, at + SHORTEST)) ?? []) {
        if (at + length > word.length || !known.has(word.slice(at, at + length))) continue;
        if (at >= done) masked += word.slice(done, at) + MASK;
        done = Math.max(done, at + length);
      }
    }
    return masked + word.slice(done);
  }

  const maskKnown = (text: string): string => (known.size === 0 ? text : text.replace(LONG_WORD, maskWord));

  async function mask(text: string, path?: string): Promise<string> {
    let masked = "";
    let done = 0;
    for (const { start, value } of await scan(text, path)) {
      const from = Math.max(start, done);
      const to = Math.max(start + value.length, done);
      masked += text.slice(done, from) + text.slice(from, to).replace(/\S.*/g, MASK);
      done = to;
    }
    return maskKnown(masked + text.slice(done));
  }

  const maskLines = async (lines: readonly string[], path?: string): Promise<string[]> =>
    lines.length === 0 ? [] : (await mask(lines.join("\n"), path)).split("\n");

  return { scan, mask, maskLines, maskKnown };
}
