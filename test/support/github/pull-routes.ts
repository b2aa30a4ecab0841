import { type Hub, REPOSITORY } from "./hub.ts";
import { found, type Json, type Route, userOf } from "./route.ts";

/** Opens a pull request between two branches of the bare repository. */
export function addPull(hub: Hub, fields: { head: string; base?: string; [field: string]: unknown }) {
  const { head, base = "main", ...rest } = fields;
  const number = hub.nextNumber();
  const repo = { full_name: REPOSITORY };
  const pull = {
    number,
    state: "open",
    title: "Change the shop",
    body: null,
    user: userOf("author"),
    html_url: `${hub.url}/${REPOSITORY}/pull/${number}`,
    head: { ref: head, repo },
    base: { ref: base, repo },
    ...rest,
  };
  hub.pulls.push(pull);
  return currentPull(hub, number);
}

/** The pull request with the commits that its branches are at now. */
export function currentPull(hub: Hub, number: number | string): Json {
  const pull = found(hub.pulls.find((pull) => pull.number === Number(number)));
  [pull.head.sha, pull.base.sha] = hub.git("rev-parse", pull.head.ref, pull.base.ref).split("\n");
  hub.git("update-ref", `refs/pull/${number}/head`, pull.head.sha);
  return structuredClone(pull);
}

export const pullRoutes = (hub: Hub): Route[] => [
  {
    route: "GET /repo/pulls/:number",
    needs: ["pull-requests"],
    handle: ({ params }) => currentPull(hub, params.number),
  },
  {
    route: "GET /repo/compare/:range",
    needs: ["contents"],
    handle: ({ params }) => ({ merge_base_commit: { sha: hub.git("merge-base", ...params.range.split("...")) } }),
  },
];
