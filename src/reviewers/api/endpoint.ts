import { unique } from "../../collections.ts";
import { type Environment, variable } from "../../environment.ts";
import { QuorumError } from "../../errors.ts";
import { listOf } from "../../text.ts";
import type { Seat } from "../reviewer.ts";
import type { Provider } from "./providers.ts";

/** Where a seat's requests go, and the names that a message about it needs. */
export type Endpoint = Readonly<{
  kind: string;
  baseUrl: string;
  baseUrlVariable: string;
  isMoved: boolean;
  /** Empty when there is none. */
  key: string;
  keyVariable: string | undefined;
}>;

function baseUrlOf(provider: Provider, name: string, given: string | undefined): string {
  const text = given ?? provider.baseUrl ?? "";
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const example = `Set it to the endpoint's URL, such as ${provider.baseUrl ?? "http://localhost:8080/v1"}.`;
  if (text === "") throw new QuorumError(`${name} is not set.`, example);
  if (!url || !/^https?:$/.test(url.protocol)) throw new QuorumError(`${name} is not an http or https URL.`, example);
  if (url.username || url.password || url.search) {
    throw new QuorumError(`${name} holds a password or a query, which Quorum cannot send.`, example);
  }
  const path = url.pathname.replace(/\/+$/, "");
  return url.origin + path + (/\/v\d\w*$/.test(path) ? "" : (provider.versionPath ?? ""));
}

export function endpointOf({ kind }: Seat, provider: Provider, env: Environment): Endpoint {
  const keyVariable = provider.keyVariables.find((name) => variable(env, name)) ?? provider.keyVariables[0];
  const key = (keyVariable && variable(env, keyVariable)) ?? "";
  if (key === "" && !provider.keyIsOptional) {
    const names = listOf(provider.keyVariables, "or");
    throw new QuorumError(
      `${names} is not set.`,
      `Set it to your ${provider.vendor} API key, or name another reviewer.`,
    );
  }
  if (/[^ -~]/.test(key)) {
    throw new QuorumError(`${keyVariable} holds a line break or another character that no key has.`, "Paste it again.");
  }
  const baseUrlVariable = `${kind.toUpperCase().replaceAll("-", "_")}_BASE_URL`;
  const given = variable(env, baseUrlVariable);
  const baseUrl = baseUrlOf(provider, baseUrlVariable, given);
  return { kind, baseUrl, baseUrlVariable, isMoved: given !== undefined, key, keyVariable };
}

/** The model, then its backup if it has one. */
export function modelIdsOf(seat: Seat, provider: Provider, env: Environment): string[] {
  const fromVariable = (name: string | undefined): string | undefined => name && variable(env, name);
  const first = seat.model || fromVariable(provider.modelVariable) || provider.defaultModel;
  if (!first) throw new QuorumError(`\`${seat.kind}\` has no default model.`, `Name one: \`${seat.kind}:MODEL\`.`);
  const usualBackup = !seat.model || seat.model === provider.defaultModel ? provider.defaultBackupModel : undefined;
  return unique([first, seat.backupModel ?? fromVariable(provider.backupModelVariable) ?? usualBackup ?? first]);
}
