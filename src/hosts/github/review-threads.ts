import type { GitHub } from "./client.ts";

export type ThreadState = Readonly<{ nodeId: string; isResolved: boolean; resolvedBy: string | undefined }>;

type Page = {
  nodes: {
    id: string;
    isResolved: boolean;
    resolvedBy?: { login: string } | null;
    comments: { nodes: { fullDatabaseId: string }[] };
  }[];
  pageInfo?: { hasNextPage: boolean; endCursor: string };
};

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        nodes { id isResolved resolvedBy { login } comments(first: 1) { nodes { fullDatabaseId } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

/** Each thread, by the id of its first comment. Only GraphQL knows whether one is resolved. */
export async function readThreadStates(github: GitHub, number: number): Promise<Map<number | undefined, ThreadState>> {
  const [owner, name] = github.repository.split("/");
  const states = new Map<number | undefined, ThreadState>();
  let after: string | null = null;
  do {
    const data: { repository: { pullRequest: { reviewThreads: Page } } } = await github.graphql(
      "pull-requests",
      THREADS,
      { owner, name, number, after },
    );
    const { nodes, pageInfo } = data.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, resolvedBy, comments } of nodes) {
      states.set(Number(comments.nodes[0]?.fullDatabaseId), { nodeId: id, isResolved, resolvedBy: resolvedBy?.login });
    }
    after = pageInfo?.hasNextPage ? pageInfo.endCursor : null;
  } while (after);
  return states;
}

/** False if GitHub did not allow it: a workflow's token needs `contents: write` for this. */
export function setResolved(github: GitHub, threadId: string, isResolved: boolean): Promise<boolean> {
  const action = isResolved ? "resolveReviewThread" : "unresolveReviewThread";
  const mutation = `mutation ($threadId: ID!) { ${action}(input: {threadId: $threadId}) { thread { id } } }`;
  return github.graphql("contents", mutation, { threadId }).then(
    () => true,
    () => false,
  );
}
