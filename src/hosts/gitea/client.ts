import type { Environment } from "../../base/environment.ts";
import { oneLine } from "../../base/text/text.ts";
import type { HostedRepository } from "../host.ts";
import { createJsonClient, type Explanation, type Failure, type JsonClient } from "../json-client.ts";
import { SCOPES } from "./variables.ts";

/** One repository on Gitea or Forgejo. A path is below the repository's, unless it starts with a slash. */
export type Gitea = JsonClient &
  Readonly<{
    /** A list that comes in one piece. */
    list: <T>(path: string) => Promise<T[]>;
    /** A list that comes in pages. */
    listPages: <T extends { id: number }>(path: string) => Promise<T[]>;
  }>;

/** `writeAdvice` is for a token that has its scopes, and still may not write. */
export function connectGitea(env: Environment, hosted: HostedRepository, writeAdvice: string): Gitea {
  const { serverUrl, repository, token } = hosted;
  const client = createJsonClient(env, {
    name: "Gitea",
    urlVariable: "GITEA_URL",
    tokenVariable: "GITEA_TOKEN",
    urlOf: (path) => `${serverUrl}/api/v1${path.startsWith("/") ? path : `/repos/${repository}/${path}`}`,
    credentials: token ? { authorization: `token ${token}` } : {},
    // The server writes some empty lists as null.
    mayAnswerEmpty: true,
    messageIn: (data) => oneLine(String(Object(data).message ?? ""), 400).replace(/\.$/, ""),
    explainDenial: (failure) => explainDenial(failure, writeAdvice),
  });

  return {
    ...client,
    list: async <T>(path: string) => (await client.readList<T>(path)).items,
    async listPages<T extends { id: number }>(path: string) {
      const all = new Map<number, T>();
      // Each server has its own largest page, so a short page is not the last. One with nothing new is.
      for (let page = 1; ; page++) {
        const { items, headers } = await client.readList<T>(path, `?limit=50&page=${page}`);
        const before = all.size;
        for (const item of items) all.set(item.id, item);
        const total = Number(headers.get("x-total-count") ?? Number.POSITIVE_INFINITY);
        if (all.size === before || all.size >= total) return [...all.values()];
      }
    },
  };
}

function explainDenial({ status, message, said }: Failure, writeAdvice: string): Explanation | undefined {
  // Gitea writes `required=[write:issue]`, and Forgejo and older Gitea `scope(s): [write:issue]`.
  const scope = /scope\(s\)[^[]*\[([\w: ]+)\]/.exec(message)?.[1];
  if (scope) return ["permission", `The token lacks the scope \`${scope}\`.`, `Create one with ${SCOPES}.`];
  if (status === 401) return ["refused", `Gitea wants a valid token for ${said}.`, "Set GITEA_TOKEN to one."];
  return status === 403 ? ["permission", `The token may not ${said}.`, writeAdvice] : undefined;
}
