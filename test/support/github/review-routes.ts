import { type Hub, REPOSITORY } from "./hub.ts";
import { currentPull } from "./pull-routes.ts";
import { checkBody, found, invalid, type Json, type Request, type Route, userOf } from "./route.ts";

const COMMENT_FIELDS = ["path", "body", "line", "side", "start_line", "start_side"];

/** GitHub takes a comment only on lines of one hunk of the diff from the merge base, with three lines of context. */
function checkAnchor(diff: string, comment: Json) {
  const unknown = Object.keys(comment).find((field) => !COMMENT_FIELDS.includes(field));
  if (unknown) throw invalid(`${unknown} is not a permitted key`);
  const { path, line, side = "RIGHT", start_line: start = line, start_side: startSide = side } = comment;
  const file = diff.split(/^(?=diff --git )/m).find((part) => part.split("\n", 1)[0].endsWith(` b/${path}`));
  if (!file) throw invalid("Path could not be resolved");
  if ("start_line" in comment && start >= line) throw invalid("Start line must precede the end line");
  const hunks = [...file.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)];
  const holds = (hunk: RegExpMatchArray, number: number, which: string) => {
    const [first, count = "1"] = which === "LEFT" ? hunk.slice(1, 3) : hunk.slice(3);
    return number >= Number(first) && number < Number(first) + Number(count);
  };
  if (!hunks.some((hunk) => holds(hunk, line, side) && holds(hunk, start, startSide))) {
    throw invalid("Line could not be resolved");
  }
}

function addReview(hub: Hub, { params, body, user }: Request) {
  const pull = currentPull(hub, params.number);
  const { commit_id = pull.head.sha, comments = [], event } = body;
  if (event !== "COMMENT") throw invalid("The review would stay pending, or judge the pull request");
  checkBody(body.body);
  const diff = hub.git("-c", "core.quotePath=false", "diff", "-M", "-U3", `${pull.base.sha}...${commit_id}`);
  for (const comment of comments) {
    checkBody(comment.body);
    checkAnchor(diff, comment);
  }
  const review = { id: hub.nextId(), number: pull.number, user, body: body.body, commit_id, state: "COMMENTED" };
  hub.reviews.push(review);
  for (const comment of comments) {
    const id = hub.nextId();
    hub.reviewComments.push({
      id,
      number: pull.number,
      pull_request_review_id: review.id,
      user,
      commit_id,
      original_commit_id: commit_id,
      html_url: `${hub.url}/${REPOSITORY}/pull/${pull.number}#discussion_r${id}`,
      reactions: { "+1": 0, "-1": 0 },
      /** Not part of REST: the logins behind `reactions["-1"]`, and who resolved the thread. */
      thumbsDown: [],
      resolvedBy: null,
      ...comment,
    });
  }
  return review;
}

export function reviewRoutes(hub: Hub): Route[] {
  const needs = ["pull-requests"];
  const commentOf = (id: string) => found(hub.reviewComments.find((comment) => comment.id === Number(id)));
  const shown = ({ thumbsDown = [], resolvedBy: _, ...comment }: Json) => ({
    ...comment,
    reactions: { ...comment.reactions, "-1": thumbsDown.length },
  });
  const within = (items: Json[], { params }: Request) => items.filter(({ number }) => number === Number(params.number));
  return [
    { route: "GET /repo/pulls/:number/reviews", needs, handle: (request) => within(hub.reviews, request) },
    { route: "POST /repo/pulls/:number/reviews", needs, handle: (request) => addReview(hub, request) },
    {
      route: "GET /repo/pulls/:number/comments",
      needs,
      handle: (request) => within(hub.reviewComments, request).map(shown),
    },
    {
      route: "POST /repo/pulls/:number/comments/:id/replies",
      needs,
      handle({ params, body, user }) {
        const { id, number, in_reply_to_id } = commentOf(params.id);
        if (in_reply_to_id) throw invalid("Replies to replies are not supported");
        const reply = { id: hub.nextId(), number, in_reply_to_id: id, user, body: checkBody(body.body) };
        hub.reviewComments.push(reply);
        return reply;
      },
    },
    {
      route: "GET /repo/pulls/comments/:id/reactions",
      needs,
      handle: ({ params }) => commentOf(params.id).thumbsDown.map((login) => ({ content: "-1", user: userOf(login) })),
    },
    {
      route: "GET /repo/collaborators/:login/permission",
      handle: ({ params }) => ({ permission: hub.access[params.login] ?? "read" }),
    },
    {
      route: "PATCH /repo/pulls/comments/:id",
      needs,
      handle: ({ params, body }) => shown(Object.assign(commentOf(params.id), { body: checkBody(body.body) })),
    },
  ];
}
