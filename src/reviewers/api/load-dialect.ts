import type { Environment } from "../../base/environment.ts";
import type { ApiKind } from "../../settings/providers.ts";
import type { Dialect } from "./dialect.ts";
import type { Endpoint } from "./endpoint.ts";

/** What a file in dialects/ exports. */
export type DialectFile = Readonly<{
  connect: Dialect;
  /** For a provider whose address or sign-in takes more than a URL and a key. `baseUrl` is empty if none was given. */
  completeEndpoint?: (endpoint: Endpoint, env: Environment) => Endpoint;
}>;

/** Each SDK is large, so only those of the seated kinds are loaded. */
export const loadDialect = (kind: ApiKind): Promise<DialectFile> => import(`./dialects/${kind}.ts`);
