import { type Hub, REPOSITORY } from "./hub.ts";
import { addPull } from "./pull-routes.ts";
import { checkBody, invalid, type Json, Refusal, type Route, userOf } from "./route.ts";

const hasState = (query: URLSearchParams) => (item: Json) => ["all", item.state].includes(query.get("state") ?? "open");

function checkTitle(title: unknown): string {
  if (typeof title !== "string" || title.trim() === "") throw invalid("Title cannot be blank");
  if ([...title].length > 256) throw invalid("Title is too long (maximum is 256 characters)");
  return title;
}

/** Gives the stand-in issues, labels and the opening of pull requests, and the settings that turn those off. */
export function addIssueTracker(hub: Hub) {
  const tracker = {
    issues: [] as Json[],
    labels: [] as string[],
    hasIssues: true,
    actionsMayOpenPulls: true,
    addIssue,
  };

  function addIssue({ login = "github-actions[bot]", labels = [], ...fields }: Json) {
    const number = hub.nextNumber();
    const issue = {
      number,
      state: "open",
      body: null,
      user: userOf(login),
      author_association: "NONE",
      labels: labels.map((name: string) => ({ name })),
      html_url: `${hub.url}/${REPOSITORY}/issues/${number}`,
      ...fields,
    };
    tracker.issues.push(issue);
    return issue;
  }

  function openPull({ title, body, head, base, draft }: Json, user: { type: string }) {
    if (user.type === "Bot" && !tracker.actionsMayOpenPulls) {
      throw new Refusal(403, "GitHub Actions is not permitted to create or approve pull requests.");
    }
    for (const [field, branch] of Object.entries({ head, base })) {
      if (!hub.git("for-each-ref", `refs/heads/${branch}`)) throw invalid(`The ${field} is invalid`);
    }
    if (hub.git("rev-list", "--count", `${base}..${head}`) === "0")
      throw invalid(`No commits between ${base} and ${head}`);
    if (hub.pulls.some((pull) => pull.state === "open" && pull.head.ref === head && pull.base.ref === base)) {
      throw invalid(`A pull request already exists for ${head}.`);
    }
    return addPull(hub, { title: checkTitle(title), body: checkBody(body), head, base, draft, user });
  }

  const routes: Route[] = [
    {
      route: "GET /repo/issues",
      needs: ["issues"],
      handle({ query }) {
        const wanted = query.get("labels")?.split(",") ?? [];
        // GitHub lists pull requests among the issues.
        return [...tracker.issues, ...hub.pulls.map((pull) => ({ labels: [], ...pull, pull_request: {} }))]
          .filter(hasState(query))
          .filter(({ labels }) => wanted.every((name) => labels.some((label: Json) => label.name === name)))
          .sort((a, b) => b.number - a.number);
      },
    },
    {
      route: "POST /repo/issues",
      needs: ["issues"],
      handle({ body: { title, body, labels }, user }) {
        if (!tracker.hasIssues) throw new Refusal(410, "Issues has been disabled in this repository.");
        return addIssue({ title: checkTitle(title), body: checkBody(body), labels, login: user.login });
      },
    },
    {
      route: "POST /repo/labels",
      needs: ["issues", "pull-requests"],
      handle({ body }) {
        if (tracker.labels.includes(body.name))
          throw new Refusal(422, "Validation Failed", [{ code: "already_exists" }]);
        if (!/^[0-9a-f]{6}$/i.test(body.color) || body.description.length > 100) throw invalid("The label is invalid");
        tracker.labels.push(body.name);
        return body;
      },
    },
    {
      route: "GET /repo/pulls",
      needs: ["pull-requests"],
      handle({ query }) {
        // Without the owner, GitHub ignores the filter.
        const [, branch] = query.get("head")?.split(":") ?? [];
        return hub.pulls.filter(hasState(query)).filter(({ head }) => head.ref === (branch ?? head.ref));
      },
    },
    { route: "POST /repo/pulls", needs: ["pull-requests"], handle: ({ body, user }) => openPull(body, user) },
  ];
  hub.routes.unshift(...routes);
  return tracker;
}
