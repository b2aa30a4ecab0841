import { readFileSync } from "node:fs";
import { buildClientSchema, type GraphQLSchema, graphql } from "graphql";
import type { Hub } from "./hub.ts";
import { type Account, allows, type Json, type Route } from "./route.ts";

let schema: GraphQLSchema | undefined;

/** GitHub's published schema, so that a query which GitHub would refuse is refused here. */
function publishedSchema() {
  const file = new URL("schema.json", import.meta.resolve("@octokit/graphql-schema"));
  schema ??= buildClientSchema(JSON.parse(readFileSync(file, "utf8")), { assumeValid: true });
  return schema;
}

function connection(items: unknown[], { first, after = "0" }: { first?: number; after?: string | null }) {
  if (!first || first > 100) throw new Error("You must provide a `first` value of at most 100.");
  const end = Number(after) + first;
  return {
    nodes: items.slice(Number(after), end),
    pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
  };
}

function rootOf(hub: Hub, account: Account) {
  const threadOf = (comment: Json) => ({
    id: `thread-${comment.id}`,
    isResolved: Boolean(comment.resolvedBy),
    resolvedBy: comment.resolvedBy && { login: comment.resolvedBy },
    comments: (page) => connection([{ fullDatabaseId: String(comment.id) }], page),
  });
  const setResolver =
    (login: string | null) =>
    ({ input }) => {
      if (!allows(account, "contents", true)) throw new Error("Resource not accessible by integration");
      const comment = hub.reviewComments.find(({ id }) => `thread-${id}` === input.threadId);
      return { thread: threadOf(Object.assign(comment, { resolvedBy: login })) };
    };
  const threadsOf = (number: number) =>
    hub.reviewComments.filter((comment) => comment.number === number && !comment.in_reply_to_id).map(threadOf);
  return {
    viewer: { login: account.login },
    repository: { pullRequest: ({ number }) => ({ reviewThreads: (page) => connection(threadsOf(number), page) }) },
    resolveReviewThread: setResolver(account.login),
    unresolveReviewThread: setResolver(null),
  };
}

export const graphqlRoutes = (hub: Hub): Route[] => [
  {
    route: "POST /graphql",
    async handle({ body, account }) {
      const rootValue = rootOf(hub, account);
      const result = await graphql({
        schema: publishedSchema(),
        source: body.query,
        variableValues: body.variables,
        rootValue,
      });
      const errors = result.errors?.map(({ message }) => {
        if (message.includes("not accessible")) return { type: "FORBIDDEN", message };
        hub.violations.push(`GraphQL: ${message}`);
        return { message };
      });
      return { data: result.data, errors };
    },
  },
];
