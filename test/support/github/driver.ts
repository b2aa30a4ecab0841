import { expect } from "vitest";
import type { TestHost } from "../hosts.ts";
import { addComment } from "./comment-routes.ts";
import { standInGitHub } from "./fixtures.ts";
import { openPull } from "./pull-request.ts";

export const FORK = { user: { login: "stranger" }, head: { ref: "feature", repo: { full_name: "stranger/shop" } } };

export const GITHUB: TestHost = {
  name: "GitHub",
  suggestionFence: () => "```suggestion",
  filePath: "blob",
  async open(box, { isFromFork }) {
    const github = await standInGitHub(box);
    const pull = openPull(box, github);
    if (isFromFork) Object.assign(github.pulls[0], structuredClone(FORK));
    const threads = () => github.reviewComments.filter((comment) => comment.pull_request_review_id);
    return {
      account: github.workflow.login,
      push: pull.push,
      prune: () => github.git("gc", "-q", "--prune=now"),
      job: async (options) => pull.job(options),
      async read() {
        // Each review sends people a notification, so none may be without a new thread.
        expect(github.reviews).toHaveLength(new Set(threads().map((first) => first.pull_request_review_id)).size);
        return {
          summaries: pull
            .summaries()
            .map(({ body }) => body)
            .filter((body) => !body.startsWith("<!-- quorum:answer ")),
          threads: threads().map(({ path, side, line, start_line = line, body, resolvedBy }) => ({
            ...{ path, line, body, resolvedBy },
            side: ({ LEFT: "old", RIGHT: "new" } as const)[side],
            firstLine: start_line,
          })),
        };
      },
      async allowResolving() {
        github.workflow.permissions.contents = "write";
        return true;
      },
      resolve: (thread, by) => Object.assign(threads()[thread], { resolvedBy: by }),
      unresolve: (thread) => Object.assign(threads()[thread], { resolvedBy: null }),
      thumbsDown: (thread, by) => threads()[thread].thumbsDown.push(by),
      reply(thread, login, body) {
        const { id, number } = threads()[thread];
        github.reviewComments.push({ id: github.nextId(), number, in_reply_to_id: id, user: { login }, body });
      },
      async comment(by, body) {
        const comment = addComment(github, pull.number, by, body);
        return { edit: (body) => Object.assign(comment, { body }) };
      },
      startThread: (login, path, line, body) =>
        github.reviewComments.push({ id: github.nextId(), number: pull.number, user: { login }, path, line, body }),
      answers: async () =>
        [...github.comments, ...github.reviewComments]
          .map(({ body }) => body)
          .filter((body) => body.startsWith("<!-- quorum:answer ")),
      async fromTerminal() {
        github.accounts.ghp_dummyPerson = { login: "maintainer", permissions: github.workflow.permissions };
        github.routes.push({ route: "GET /repo/pulls", needs: ["pull-requests"], handle: () => github.pulls });
        return { ...github.env, GITHUB_TOKEN: "ghp_dummyPerson" };
      },
      deleteSummary: () => github.comments.splice(github.comments.indexOf(pull.summaries()[0]), 1),
    };
  },
};
