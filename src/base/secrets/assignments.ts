import { bareValues } from "./bare-values.ts";
import { REACH, type Site } from "./binding.ts";
import { findNames, isSecretUnder } from "./names.ts";
import { quotedValues } from "./quoted-values.ts";
import { possibleSecret, type Secret, type Syntax } from "./secret.ts";

const NAME_FIELD = /(?:[Nn]ame|[Kk]ey)["']?[:=] ?["']?$/;
const VALUE_FIELD = /\b[Vv]alue["']?[:=] ?["']?([^\n"']+)["']?,?\s+["']?\w+["']?[:=] ?["']?$/d;

/** A pair of `name` and `value` that is written with its value first. */
function valueAbove({ text, name, before }: Site): Secret[] {
  const from = Math.max(0, name.start - REACH);
  const match = NAME_FIELD.test(before) ? VALUE_FIELD.exec(text.slice(from, name.start)) : null;
  const value = match?.[1]?.trimEnd() ?? "";
  // A dash starts the next item of a list.
  if (value.endsWith(" -") || !isSecretUnder(name, value)) return [];
  return [possibleSecret(from + (match?.indices?.[1]?.[0] ?? 0), value)];
}

/** The values that belong to names such as `password` and `API_KEY`. */
export function findAssignedSecrets(text: string, syntax: Syntax): Secret[] {
  const secrets: Secret[][] = [];
  let done = 0;
  for (const name of findNames(text)) {
    if (name.start < done) continue;
    const site = { text, syntax, name, before: text.slice(Math.max(0, name.start - 60), name.start) };
    const bare = bareValues(site);
    const found = [...bare, ...quotedValues(site)];
    secrets.push(found.length > 0 ? found : valueAbove(site));
    // A name inside a secret is part of it.
    const last = bare.at(-1);
    if (last) done = last.start + last.value.length;
  }
  return secrets.flat();
}
