import { sum } from "../../../base/collections.ts";
import { countOf } from "../../../base/text.ts";
import { type Conversation, listThreads, type Thread, threadsById } from "../memory/history.ts";
import type { InlineComment } from "./inline-comments.ts";

/** Posts all comments as one review, and returns their threads. */
export async function postReview(
  conversation: Conversation,
  head: string,
  comments: readonly InlineComment[],
): Promise<Thread[]> {
  if (comments.length === 0) return [];
  const { github, number } = conversation;
  const findThreads = async (): Promise<Thread[]> => {
    const threadOf = threadsById(await listThreads(conversation));
    return comments.flatMap(({ findings }) => threadOf.get(findings[0]?.id ?? "") ?? []);
  };
  const count = countOf(sum(comments.map(({ findings }) => findings.length)), "new finding");
  const review = {
    number,
    commit_id: head,
    event: "COMMENT",
    body: `Quorum has ${count} in ${head.slice(0, 7)}. Its summary comment lists all that are open.`,
    comments: comments.map(({ anchor: { path, side, first, last }, body }) => ({
      path,
      body,
      side,
      line: last,
      ...(first < last ? { start_line: first, start_side: side } : {}),
    })),
  };
  const route = "POST /repos/{owner}/{repo}/pulls/{number}/reviews";
  await github.create<unknown>("pull-requests", route, review, async () => (await findThreads())[0]);
  // Without their links, the summary tells these findings in full.
  return findThreads().catch(() => []);
}
