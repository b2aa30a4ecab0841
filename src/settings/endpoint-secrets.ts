import { unique } from "../base/collections.ts";
import { type Environment, variable } from "../base/environment.ts";
import { API_KINDS, type ApiKind, givenUrlVariable, PROVIDERS, variableOf } from "./providers.ts";

/** A server may repeat only the token of `Bearer TOKEN`, or one cookie of several. */
function valuesInHeaders(text: string): string[] {
  const values = text.split(/[\r\n]/).map((line) => line.slice(line.indexOf(":") + 1).trim());
  const parts = values.flatMap((value) => value.split(/[\s,;="]+/)).filter((part) => part.length >= 8);
  return [...values, ...values.map((value) => value.replace(/^(Bearer|Basic)\s+/i, "")), ...parts];
}

/** Both as written and decoded. Azure's API version is no secret, and its error messages name it. */
function valuesInQuery(url: string): string[] {
  const pairs = URL.canParse(url) ? new URL(url).search.slice(1).split("&") : [];
  return pairs
    .filter((pair) => !pair.startsWith("api-version="))
    .flatMap((pair) => [pair.slice(pair.indexOf("=") + 1), ...new URLSearchParams(pair).values()]);
}

/** The secrets that a kind's requests carry, longest first so that none is masked in part. */
export function secretsOfKind(kind: ApiKind, env: Environment): string[] {
  const { keyVariables, signInVariables = [] } = PROVIDERS[kind];
  const read = (name = ""): string => variable(env, name) ?? "";
  const values = [
    ...[...keyVariables, ...signInVariables].map((name) => read(name)),
    ...valuesInHeaders(read(variableOf(kind, "HEADERS"))),
    ...valuesInQuery(read(givenUrlVariable(kind, env))),
  ];
  return unique(values.filter(Boolean)).sort((one, other) => other.length - one.length);
}

export const secretsOfEndpoints = (env: Environment): string[] => API_KINDS.flatMap((kind) => secretsOfKind(kind, env));
