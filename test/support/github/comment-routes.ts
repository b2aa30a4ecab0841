import { type Hub, REPOSITORY } from "./hub.ts";
import { checkBody, found, type Route, userOf } from "./route.ts";

export function addComment(hub: Hub, number: number, login: string, body: string) {
  const id = hub.nextId();
  const html_url = `${hub.url}/${REPOSITORY}/pull/${number}#issuecomment-${id}`;
  const comment = { id, number, user: userOf(login), body: checkBody(body), html_url };
  hub.comments.push(comment);
  return comment;
}

/** The conversation of an issue or a pull request. */
export function commentRoutes(hub: Hub): Route[] {
  const needs = ["pull-requests", "issues"];
  return [
    {
      route: "GET /repo/issues/:number/comments",
      needs,
      handle: ({ params }) => hub.comments.filter(({ number }) => number === Number(params.number)),
    },
    {
      route: "POST /repo/issues/:number/comments",
      needs,
      handle: ({ params, user, body }) => addComment(hub, Number(params.number), user.login, body.body),
    },
    {
      route: "PATCH /repo/issues/comments/:id",
      needs,
      handle: ({ params, body }) =>
        Object.assign(found(hub.comments.find(({ id }) => id === Number(params.id))), { body: checkBody(body.body) }),
    },
  ];
}
