import { type Environment, variable } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import { nearMiss } from "../base/text/near-miss.ts";
import { type NamedOption, OPTIONS, readValue, requireOption, type SettingKey } from "./options/table.ts";

/** `run`: a flag, an input or a variable. `user`: the user's own file. `repository`: a file that came with the code. */
export type Trust = "run" | "user" | "repository";

/** The settings that one source gives. */
export type Layer = Readonly<{
  source: string;
  trust: Trust;
  values: ReadonlyMap<SettingKey, unknown>;
  notices: readonly string[];
  /** For a settings file below the root: its folder, with a trailing slash. */
  folder?: string;
}>;

/** Keys by which a repository might try to name a program or an endpoint, though Quorum has no such setting. */
const PROGRAM_OR_ENDPOINT =
  /(url|endpoint|host|proxy|command|program|api.?key|header|region|resource.?name|api.?version)s?($|\.)/i;

export const ignoredNotice = (what: string, source: string): string =>
  `Ignored ${what} in ${source}: a repository's files cannot name a program, an endpoint, a price or a credential. Set it in your environment or your own settings.`;

export function maySet(option: NamedOption, trust: Trust): boolean {
  if (option.scope === "run") return trust === "run";
  return option.scope !== "user" || trust !== "repository";
}

/** Nested maps become dotted names, so that `codex: {model: x}` is `codex.model`. */
function flatten(raw: object, prefix = ""): [string, unknown][] {
  return Object.entries(raw).flatMap(([name, value]): [string, unknown][] =>
    value?.constructor === Object ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

export function layerOf(raw: object, source: string, trust: Trust): Layer {
  const values = new Map<SettingKey, unknown>();
  const notices: string[] = [];
  for (const [name, given] of flatten(raw)) {
    if (trust === "repository" && PROGRAM_OR_ENDPOINT.test(name)) {
      notices.push(ignoredNotice(`\`${name}\``, source));
      continue;
    }
    const option = requireOption(name, ` in ${source}`);
    if (!maySet(option, trust)) {
      notices.push(
        option.scope === "user"
          ? ignoredNotice(`\`${name}\``, source)
          : `Ignored \`${name}\` in ${source}: it can only be a flag, an action input or ${option.variable}.`,
      );
      continue;
    }
    const value = readValue(option, given, `in ${source}`);
    if (value === undefined) continue;
    if (values.has(option.key))
      throw new QuorumError(`${source} sets \`${option.name}\` twice.`, "Remove one of them.");
    values.set(option.key, value);
  }
  return { source, trust, values, notices };
}

export function variableLayer(env: Environment, source: string, trust: Trust): Layer {
  const given = OPTIONS.map((option) => {
    const values = [option.variable, ...(option.variables ?? [])].map((name) => variable(env, name));
    return [option.name, values.find((value) => value !== undefined)] as const;
  });
  const layer = layerOf(Object.fromEntries(given.filter(([, value]) => value !== undefined)), source, trust);
  return { ...layer, notices: [...layer.notices, ...misspeltVariables(env, source)] };
}

/** Only a notice, as other programs may use the prefix too. But a misspelt exclusion would let its files out. */
function misspeltVariables(env: Environment, source: string): string[] {
  const known = OPTIONS.flatMap((option) => [option.variable, ...(option.variables ?? [])]);
  return Object.keys(env)
    .filter((name) => /^QUORUM_/i.test(name) && !known.includes(name))
    .flatMap((name) => {
      const upper = name.toUpperCase();
      // On Windows the name reads the same in any case.
      if (known.includes(upper) && env[upper] === env[name]) return [];
      const meant = known.includes(upper) ? upper : nearMiss(upper, known);
      if (meant?.startsWith("QUORUM_EXCLUDE") && variable(env, name))
        throw new QuorumError(`There is no setting ${name} (in ${source}).`, `Did you mean ${meant}?`);
      return meant ? `Ignored ${name} in ${source}. Did you mean ${meant}?` : [];
    });
}
