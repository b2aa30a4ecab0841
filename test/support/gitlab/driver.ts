import { outputsOf } from "../../../src/hosts/ci/outputs.ts";
import type { TestHost } from "../hosts.ts";
import { prepareJob } from "./job.ts";
import { BOT, PROJECT, TOKEN, userOf } from "./project.ts";
import { standInGitLab } from "./server.ts";

/** A job on GitLab has no outputs, so these come from the report that it prints. */
function outputsIn(stdout: string): Record<string, string> {
  if (!stdout) return {};
  const report = JSON.parse(stdout);
  const outputs = { ...outputsOf([report]), status: report.status };
  return Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, String(value)]));
}

function seenThread({ notes: [{ body, position, resolved_by }] }) {
  const side = position.new_line ? "new" : "old";
  const [first, last] = [position.line_range?.start ?? position, position].map((place) => place[`${side}_line`]);
  return {
    path: position.new_path,
    side,
    firstLine: first,
    line: last,
    body,
    resolvedBy: resolved_by?.username ?? null,
  };
}

export const GITLAB: TestHost = {
  name: "GitLab",
  suggestionFence: (lineCount) => `\`\`\`suggestion:-${lineCount - 1}+0`,
  filePath: "-/blob",
  async open(box, options) {
    const gitlab = await standInGitLab(box, options);
    const { threads, discussions } = gitlab;
    return {
      account: BOT,
      push: gitlab.push,
      async fromTerminal() {
        box.git("remote", "add", "upstream", `${gitlab.url}/${PROJECT}.git`);
        return { GITLAB_URL: gitlab.url, GITLAB_TOKEN: TOKEN };
      },
      prune: () => gitlab.git("gc", "-q", "--prune=now"),
      async job({ inputs = {}, env } = {}) {
        const settings = Object.entries(inputs).map(([name, value]) => [
          `QUORUM_${name.toUpperCase().replaceAll("-", "_")}`,
          String(value),
        ]);
        const job = prepareJob(gitlab, { env: { ...env, ...Object.fromEntries(settings) } });
        return {
          async start() {
            const { code, stdout, stderr } = await job.start(["--format", "json"]);
            return { code, stdout: stderr + stdout, outputs: outputsIn(stdout), summary: "" };
          },
        };
      },
      read: async () => ({ summaries: gitlab.summaries().map(({ body }) => body), threads: threads().map(seenThread) }),
      allowResolving: async () => true,
      resolve: (thread, by) => gitlab.resolve(threads()[thread], by),
      unresolve: (thread) => gitlab.resolve(threads()[thread], null),
      thumbsDown: (thread, by) =>
        gitlab.awards.push({ awardable_id: threads()[thread].notes[0].id, name: "thumbsdown", user: userOf(by) }),
      reply: (thread, by, body) => gitlab.addNote(by, body, { discussion: threads()[thread] }),
      async comment(by, body) {
        const note = gitlab.addNote(by, body);
        return { edit: (body) => Object.assign(note, { body }) };
      },
      startThread: (by, path, line, body) =>
        gitlab.addNote(by, body, {
          position: { position_type: "text", old_path: path, new_path: path, new_line: line },
        }),
      answers: async () =>
        discussions
          .flatMap(({ notes }) => notes.map(({ body }) => body))
          .filter((body) => body.startsWith("<!-- quorum:answer ")),
      deleteSummary: () =>
        discussions.splice(
          discussions.findIndex(({ notes }) => notes[0] === gitlab.summaries()[0]),
          1,
        ),
    };
  },
};
