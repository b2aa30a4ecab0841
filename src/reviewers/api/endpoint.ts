import { unique } from "../../base/collections.ts";
import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { listOf } from "../../base/text/text.ts";
import { secretsOfKind } from "../../settings/endpoint-secrets.ts";
import {
  type ApiKind,
  givenUrlVariable,
  lacksKey,
  PROVIDERS,
  type Provider,
  variableOf,
} from "../../settings/providers.ts";
import type { Seat } from "../reviewer.ts";
import type { Rejection } from "./faults/diagnose-response.ts";
import type { Fault } from "./faults/fault.ts";
import { loadDialect } from "./load-dialect.ts";
import { parseHeaders } from "./wire/headers.ts";

/** Where a seat's requests go, what they carry, and the names that a message about it needs. */
export type Endpoint = Readonly<{
  kind: ApiKind;
  /** Without its query, so that a message can show it. */
  baseUrl: string;
  baseUrlVariable: string;
  isMoved: boolean;
  /** As the user wrote it, without the `?`. */
  query: string;
  headers: Headers;
  /** Empty when there is none. */
  key: string;
  keyVariable: string | undefined;
  /** What no message may repeat. */
  secrets: readonly string[];
  /** The headers of a finished request, with its signature added. */
  sign?: (url: URL, headers: Headers, body: string) => Promise<Headers>;
  /** The cause and cure of a rejection that only this provider has. */
  explain?: (rejection: Rejection, modelId: string) => Fault | undefined;
}>;

const exampleFor = (provider: Provider): string =>
  `Set it to the endpoint's URL, such as ${provider.baseUrl ?? "https://HOST/PATH"}.`;

function addressOf(provider: Provider, name: string, text: string | undefined): Pick<Endpoint, "baseUrl" | "query"> {
  if (!text) return { baseUrl: "", query: "" };
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new QuorumError(`${name} is not an http or https URL.`, exampleFor(provider));
  const path = url.pathname.replace(/\/+$/, "");
  const baseUrl = url.origin + path + (/\/v\d\w*$/.test(path) ? "" : (provider.versionPath ?? ""));
  return { baseUrl, query: url.search.slice(1) };
}

function assertNoPassword(kind: ApiKind, name: string, text = ""): void {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.username && !url?.password) return;
  throw new QuorumError(
    `${name} holds a password or a user name, which Quorum cannot send.`,
    `Take it out, and set ${variableOf(kind, "HEADERS")} to \`Authorization: Basic \` and the Base64 of USER:PASSWORD.`,
  );
}

function keyOf(kind: ApiKind, env: Environment): Pick<Endpoint, "key" | "keyVariable"> {
  const { keyVariables, signInVariables = [], vendor } = PROVIDERS[kind];
  if (lacksKey(kind, env) && signInVariables.length === 0) {
    throw new QuorumError(
      `${listOf(keyVariables, "or")} is not set.`,
      `Set it to your ${vendor} API key, or name another reviewer.`,
    );
  }
  const garbled = [...keyVariables, ...signInVariables].find((name) => /[^ -~]/.test(variable(env, name) ?? ""));
  if (garbled)
    throw new QuorumError(`${garbled} holds a line break or another character that no key has.`, "Paste it again.");
  const keyVariable = keyVariables.find((name) => variable(env, name)) ?? keyVariables[0];
  return { key: (keyVariable && variable(env, keyVariable)) ?? "", keyVariable };
}

export async function endpointOf(kind: ApiKind, env: Environment): Promise<Endpoint> {
  const provider = PROVIDERS[kind];
  const key = keyOf(kind, env);
  const baseUrlVariable = givenUrlVariable(kind, env) ?? variableOf(kind, "BASE_URL");
  const givenUrl = variable(env, baseUrlVariable);
  assertNoPassword(kind, baseUrlVariable, givenUrl);
  const headersVariable = variableOf(kind, "HEADERS");
  const given: Endpoint = {
    kind,
    ...key,
    ...addressOf(provider, baseUrlVariable, givenUrl ?? provider.baseUrl),
    baseUrlVariable,
    isMoved: givenUrl !== undefined,
    headers: parseHeaders(env[headersVariable] ?? "", headersVariable),
    // A very short key is a placeholder, and would match other words.
    secrets: secretsOfKind(kind, env).filter((secret) => secret !== key.key || secret.length >= 6),
  };
  const endpoint = (await loadDialect(kind)).completeEndpoint?.(given, env) ?? given;
  if (endpoint.baseUrl === "") throw new QuorumError(`${baseUrlVariable} is not set.`, exampleFor(provider));
  return endpoint;
}

/** What tells two endpoints apart in the cache. A gateway may choose the model by a header or by the query. */
export function identityOf({ baseUrl, query, headers }: Endpoint): string {
  const routing = [...headers].filter(([name]) => name !== "authorization");
  if (query === "" && routing.length === 0) return baseUrl;
  return `${baseUrl} ${sha256(JSON.stringify([query, routing]))}`;
}

/** Some servers repeat what they refuse. A short secret is hidden only as a whole word. */
export function hideSecrets(text: string, { secrets }: Endpoint): string {
  if (secrets.length === 0) return text;
  const patterns = secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .map((form) => {
      const literal = form.replace(/\W/g, "\\$&");
      return form.length < 6 ? `(?<![\\w.])${literal}(?!\\w)` : literal;
    });
  return text.replace(new RegExp(unique(patterns).join("|"), "g"), "[key]");
}

/** The model, then its backup if it has one. */
export function modelIdsOf(seat: Seat, provider: Provider, env: Environment): string[] {
  const fromVariable = (name: string | undefined): string | undefined => name && variable(env, name);
  const first = seat.model || fromVariable(provider.modelVariable) || provider.defaultModel;
  if (!first) throw new QuorumError(`\`${seat.kind}\` has no default model.`, `Name one: \`${seat.kind}:MODEL\`.`);
  const usualBackup = !seat.model || seat.model === provider.defaultModel ? provider.defaultBackupModel : undefined;
  return unique([first, seat.backupModel ?? fromVariable(provider.backupModelVariable) ?? usualBackup ?? first]);
}
