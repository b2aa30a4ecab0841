import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { readOutputs } from "../github/run-action.ts";
import type { RunOptions } from "../hosts.ts";
import { BUNDLE, type Sandbox } from "../sandbox.ts";
import { api, registerRunner, server, submitForm } from "./api.ts";
import { until } from "./server.ts";

export const JOB_ACCOUNT = "gitea-actions";

/** On a branch of its own, only so that the server starts a job and hands out its token. */
const IDLE_WORKFLOW = "on: push\njobs:\n  idle:\n    runs-on: ubuntu-latest\n    steps:\n      - run: 'true'\n";

type Opening = { isFromFork?: boolean; organisation?: string; name?: string; title?: string };

/** Makes a private repository, and opens a pull request from the sandbox's branch `feature`. */
export async function openPull(box: Sandbox, opening: Opening = {}) {
  const { isFromFork, organisation, name = `shop-${randomUUID().slice(0, 8)}`, title = "Change the cart" } = opening;
  const repository = `${organisation ?? "maintainer"}/${name}`;
  const author = isFromFork ? "stranger" : "author";
  const call = (person: string, request: string, body?: object) =>
    api(person, request.replace(" ", ` /repos/${repository}/`), body);
  const urlFor = (person: string, path: string) =>
    `${server.url.replace("//", `//${person}:${server.tokens[person]}@`)}/${path}.git`;
  async function git(...args: string[]) {
    const { code, stdout, stderr } = await box.run("git", args);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  }

  await api("maintainer", organisation ? `POST /orgs/${organisation}/repos` : "POST /user/repos", {
    name,
    private: true,
  });
  await call("maintainer", "PUT collaborators/author", { permission: "write" });
  await call("maintainer", "PUT collaborators/stranger", { permission: "read" });
  const takeJob = await registerRunner(repository);
  const idle = join(box.folder, "idle");
  box.write({ [join(idle, ".gitea/workflows/idle.yml")]: IDLE_WORKFLOW });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Idle"]]) box.git("-C", idle, ...args);
  box.git("fetch", "-q", idle, "HEAD:refs/idle");

  const [home, fork] = [urlFor("maintainer", repository), urlFor("stranger", `stranger/${name}`)];
  await git("push", "-q", home, "main", "refs/idle:refs/heads/idle", ...(isFromFork ? [] : ["feature"]));
  const idleJob = await until("a job", takeJob);
  await until("the push", async () => !(await api("maintainer", `GET /repos/${repository}`)).empty);
  if (isFromFork) {
    await call("stranger", "POST forks", {});
    await git("push", "-q", fork, "feature");
  }
  const head = isFromFork ? "stranger:feature" : "feature";
  const { number } = await call(author, "POST pulls", { title, base: "main", head });

  // Pushes that overlap would fight over the branch.
  const inTurn = pLimit(1);
  const push = () => inTurn(pushNow);
  async function pushNow() {
    const sha = box.git("rev-parse", "feature");
    const feature = `${sha}:refs/heads/feature`;
    await git("push", "-q", "--force", home, "main", ...(isFromFork ? [] : [feature]));
    if (isFromFork) await git("push", "-q", "--force", fork, feature);
    await until(
      "the new head",
      async () => (await call(author, `GET git/refs/pull/${number}/head`))[0].object.sha === sha,
    );
  }

  /** A shallow checkout with a runner's variables. `context` is what the server gave the runner. */
  async function job(options: RunOptions & { command?: string[]; context?: typeof idleJob.context } = {}) {
    const pull = await call(author, `GET pulls/${number}`);
    const event = { action: "synchronized", number, pull_request: pull, repository: pull.base.repo };
    const { context = { ...idleJob.context, event_name: "pull_request", event }, command } = options;
    const folder = mkdtempSync(join(box.folder, "job-"));
    const [workspace, eventFile, outputFile] = ["workspace", "event.json", "output"].map((name) => join(folder, name));
    box.git("clone", "-q", "--no-local", "--depth=1", "--branch=feature", box.root, workspace);
    box.git("-C", workspace, "remote", "set-url", "origin", `${server.url}/${repository}`);
    writeFileSync(eventFile, JSON.stringify(context.event));
    const inputs = Object.entries(command ? {} : { "github-token": context.token, ...options.inputs });
    const env = {
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITEA_ACTIONS: "true",
      GITHUB_EVENT_NAME: context.event_name,
      GITHUB_EVENT_PATH: eventFile,
      GITHUB_OUTPUT: outputFile,
      GITHUB_STEP_SUMMARY: join(folder, "summary"),
      GITHUB_WORKSPACE: workspace,
      GITHUB_REPOSITORY: context.repository,
      GITHUB_SERVER_URL: context.server_url,
      GITHUB_API_URL: context.api_url,
      XDG_CACHE_HOME: join(folder, "cache"),
      ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)])),
      ...options.env,
    };
    async function start() {
      for (const file of [outputFile, env.GITHUB_STEP_SUMMARY]) writeFileSync(file, "");
      const program = command ? [join(BUNDLE, "quorum.cjs"), ...command] : [join(BUNDLE, "action.js")];
      const result = await box.run(process.execPath, program, { env, cwd: workspace });
      const [outputs, summary] = [outputFile, env.GITHUB_STEP_SUMMARY].map((file) => readFileSync(file, "utf8"));
      return { ...result, outputs: readOutputs(outputs), summary };
    }
    return { start };
  }

  /** Every submitted comment on a line, oldest first. */
  async function lineComments() {
    const reviews = (await call(author, `GET pulls/${number}/reviews?limit=50`)).filter(
      ({ state }) => state !== "PENDING",
    );
    const lists = await Promise.all(
      reviews.map(({ id }) => call(author, `GET pulls/${number}/reviews/${id}/comments`)),
    );
    return lists.flat().sort((a, b) => a.id - b.id);
  }

  const reply = (person: string, { path, position, original_position, pull_request_review_id }, content: string) =>
    submitForm(person, `/${repository}/pulls/${number}/files/reviews/comments`, {
      ...{ origin: "timeline", path, content, reply: pull_request_review_id, single_review: "true" },
      ...(position ? { side: "proposed", line: position } : { side: "previous", line: original_position }),
    });
  const mark = (person: string, { id }, action: "Resolve" | "UnResolve") =>
    submitForm(person, `/${repository}/issues/resolve_conversation`, { origin: "timeline", action, comment_id: id });
  const comments = () => call(author, `GET issues/${number}/comments`);
  const render = (text: string): Promise<string> =>
    api(author, "POST /markup", { Mode: "comment", Context: `${server.url}/${repository}`, Text: text });
  /** The idle job was the repository's first run. */
  async function approveJob() {
    await until("a run", async () => (await call("maintainer", "GET actions/runs")).total_count > 1);
    await submitForm("maintainer", `/${repository}/actions/runs/2/approve`, {});
  }
  const jobToken: string = idleJob.context.token;
  return {
    repository,
    number,
    jobToken,
    call,
    takeJob,
    approveJob,
    render,
    push,
    job,
    lineComments,
    comments,
    reply,
    mark,
  };
}
