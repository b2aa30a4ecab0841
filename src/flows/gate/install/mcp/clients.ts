import { unique } from "../../../../base/collections.ts";
import type { Environment } from "../../../../base/environment.ts";
import { OPTIONS } from "../../../../settings/options/table.ts";
import { API_KINDS, PROVIDERS, prefixOf, variableOf } from "../../../../settings/providers.ts";
import type { HostName } from "../../hook/agents.ts";
import type { Server } from "./server-entry.ts";

/** How an agent is told of an MCP server. */
type Client = Readonly<{
  /** How long it waits for a tool. */
  timeoutSeconds: number;
  /** The server's fields beside `command` and `args`. What the user has added to the present ones stays. */
  fields: (env: Environment, present: Server | undefined) => Server;
}>;

const TEN_MINUTES = 600;

/** The variables of other programs that decide where a review goes and how it gets there. */
const OTHER_VARIABLES = new RegExp(
  `^(${[...API_KINDS.map(prefixOf), "QUORUM|AWS|GOOGLE|GROK|OPENCODE|ANTE|XDG"].join("|")})_|^CLAUDE_(CONFIG_DIR|CODE_(OAUTH_TOKEN|USE_\\w+))$|^CODEX_(HOME|API_KEY|ACCESS_TOKEN)$|^DBUS_SESSION_BUS_ADDRESS$`,
);

/**
 * What a review reads, also if it is only set later. A key must never arrive without its endpoint, or without the
 * exclusions, so the list is whole. It holds names, never values.
 */
const variablesOfReview = (env: Environment): string[] =>
  unique([
    ...API_KINDS.flatMap((kind) => {
      const row = PROVIDERS[kind];
      const lists = [row.keyVariables, row.signInVariables, row.baseUrlVariables, row.placeVariables];
      const models = [row.modelVariable, row.backupModelVariable];
      return [...lists, ...models, variableOf(kind, "BASE_URL"), variableOf(kind, "HEADERS")].flatMap(
        (names) => names ?? [],
      );
    }),
    ...OPTIONS.filter(({ doors }) => !doors).flatMap(({ variable, variables = [] }) => [variable, ...variables]),
    ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
    ...["NODE_EXTRA_CA_CERTS", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "QUORUM_REVIEWING"],
    ...Object.keys(env).filter((name) => OTHER_VARIABLES.test(name)),
  ]);

export const CLIENTS: Readonly<Record<HostName, Client>> = {
  claude: { timeoutSeconds: TEN_MINUTES, fields: () => ({}) },
  // Codex hands a server only the variables that are listed.
  codex: {
    timeoutSeconds: TEN_MINUTES,
    fields: (env, present) => ({
      startup_timeout_sec: 60,
      tool_timeout_sec: TEN_MINUTES,
      env_vars: unique([...[present?.env_vars ?? []].flat(), ...variablesOfReview(env)]),
    }),
  },
  // Gemini CLI holds back those that look secret, unless they are listed.
  gemini: {
    timeoutSeconds: TEN_MINUTES,
    fields(env, present) {
      const secret = variablesOfReview(env).filter((name) =>
        /KEY|TOKEN|SECRET|HEADERS|CREDENTIAL|CERT|AUTH/.test(name),
      );
      const listed = Object.fromEntries(secret.map((name) => [name, `\${${name}:-}`]));
      return { timeout: TEN_MINUTES * 1000, env: { ...listed, ...Object(present?.env) } };
    },
  },
  cursor: { timeoutSeconds: 60, fields: () => ({}) },
};
