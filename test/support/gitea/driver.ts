import type { TestHost } from "../hosts.ts";
import { createToken, server } from "./api.ts";
import { JOB_ACCOUNT, openPull } from "./pull-request.ts";

export const GITEA: TestHost = {
  name: "Gitea",
  filePath: "src/commit",
  async open(box, { isFromFork }) {
    const pull = await openPull(box, { isFromFork });
    // For a fork, a required check needs an account of its own. `author` has no other part in such a pull request.
    const account = isFromFork ? "author" : JOB_ACCOUNT;
    const token = isFromFork ? { GITEA_TOKEN: server.tokens.author } : {};
    const isOwn = ({ user }) => user.login === account;
    const threads = async () =>
      (await pull.lineComments()).filter((first) => isOwn(first) && first.body.startsWith("<!-- quorum:findings "));
    const summaries = async () =>
      (await pull.comments()).filter((comment) => isOwn(comment) && comment.body.startsWith("<!-- quorum:summary "));
    const first = async (thread: number) => (await threads())[thread];
    return {
      account,
      push: pull.push,
      async fromTerminal() {
        box.git("remote", "add", "upstream", `${server.url}/${pull.repository}.git`);
        const GITEA_TOKEN = await createToken("maintainer", ["read:user", "read:issue", "read:repository"]);
        return { GITEA_URL: server.url, GITEA_TOKEN };
      },
      // The server keeps replaced commits until its own schedule drops them.
      prune() {},
      job: (options) => pull.job({ ...options, env: { ...token, ...options?.env } }),
      read: async () => ({
        summaries: (await summaries()).map(({ body }) => body),
        threads: (await threads()).map(({ path, position, original_position, body, resolver }) => ({
          ...{ path, body, line: position || original_position, resolvedBy: resolver?.login ?? null },
          side: position ? "new" : "old",
        })),
      }),
      allowResolving: async () => false,
      async resolve(thread, by) {
        const comment = await first(thread);
        if (comment.resolver) await pull.mark(by, comment, "UnResolve");
        await pull.mark(by, comment, "Resolve");
      },
      unresolve: async (thread) => pull.mark("maintainer", await first(thread), "UnResolve"),
      thumbsDown: async (thread, by) =>
        pull.call(by, `POST issues/comments/${(await first(thread)).id}/reactions`, { content: "-1" }),
      reply: async (thread, by, body) => pull.reply(by, await first(thread), body),
      async comment(by, body) {
        const { id } = await pull.call(by, `POST issues/${pull.number}/comments`, { body });
        return { edit: (body) => pull.call(by, `PATCH issues/comments/${id}`, { body }) };
      },
      startThread: (by, path, line, body) =>
        pull.call(by, `POST pulls/${pull.number}/reviews`, {
          event: "COMMENT",
          comments: [{ path, new_position: line, body }],
        }),
      answers: async () =>
        [...(await pull.comments()), ...(await pull.lineComments())]
          .map(({ body }) => body)
          .filter((body) => body.startsWith("<!-- quorum:answer ")),
      deleteSummary: async () => pull.call("maintainer", `DELETE issues/comments/${(await summaries())[0].id}`),
    };
  },
};
