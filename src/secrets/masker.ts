import type { Environment } from "../environment.ts";
import { findSecrets, type Secret } from "./find-secrets.ts";
import { MASK } from "./mask.ts";

import { isNoIdentifier } from "./shapes.ts";

export type Masker = Readonly<{
  /** Finds the secrets of a text, and remembers the long ones. */
  scan: (text: string) => Promise<Secret[]>;
  /** Keeps the number of lines. */
  mask: (text: string) => Promise<string>;
  maskLines: (lines: readonly string[]) => Promise<string[]>;
  /** Masks only the values met before, so it cannot break a reply's JSON. */
  maskKnown: (text: string) => string;
}>;

/** A shorter value could be an ordinary word. */
const LONG_ENOUGH = /^[^\s"\\]{12,}$/;

/** One review's memory of secrets: a value found in one place, or held by the environment, is masked in every other. */
export function createMasker(env: Environment): Masker {
  const known = new Set<string>();
  const remember = (value = ""): void => {
    if (LONG_ENOUGH.test(value) && /\d|[a-z][A-Z]/.test(value)) known.add(value);
  };
  for (const [name, value] of Object.entries(env)) {
    if (/[_-](KEY|TOKEN|SECRET|PASSWORD)$/.test(name)) remember(value?.trim());
  }

  async function scan(text: string): Promise<Secret[]> {
    const secrets = await findSecrets(text);
    for (const { value, certain } of secrets) if (certain || isNoIdentifier(value)) remember(value);
    return secrets;
  }

  const maskKnown = (text: string): string =>
    [...known].reduce((masked, value) => masked.replaceAll(value, MASK), text);

  async function mask(text: string): Promise<string> {
    let masked = "";
    let done = 0;
    for (const { start, value } of await scan(text)) {
      const from = Math.max(start, done);
      const to = Math.max(start + value.length, done);
      masked += text.slice(done, from) + text.slice(from, to).replace(/\S.*/g, MASK);
      done = to;
    }
    return maskKnown(masked + text.slice(done));
  }

  const maskLines = async (lines: readonly string[]): Promise<string[]> =>
    lines.length === 0 ? [] : (await mask(lines.join("\n"))).split("\n");

  return { scan, mask, maskLines, maskKnown };
}
