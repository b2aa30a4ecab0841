import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUNDLE } from "../sandbox.ts";
import { REPOSITORY, TOKEN } from "./hub.ts";
import type { StandIn } from "./server.ts";

export type Job = {
  eventName: string;
  event: object;
  /** The commit to check out; also `GITHUB_SHA`. */
  sha: string;
  /** `GITHUB_REF`. */
  ref?: string;
  /** As `fetch-depth`: 1 by default, 0 for all history. */
  depth?: number;
  /** More flags for the checkout's `git fetch`, such as a filter. */
  fetchFlags?: string[];
  /** Whether the checkout keeps the token in its settings, as `actions/checkout` does by default. */
  persistCredentials?: boolean;
  inputs?: Record<string, string | number | boolean>;
  env?: Record<string, string | undefined>;
  /** Runs `quorum` with these arguments in place of the action. */
  command?: string[];
};

/** Does what `actions/checkout` does. The remote is the stand-in, which asks for the token. */
function checkOut(github: StandIn, folder: string, job: Job) {
  const workspace = join(folder, "workspace");
  github.box.git("init", "-q", workspace);
  const git = (...args: string[]) => github.box.git("-C", workspace, ...args);
  const { sha, depth = 1, fetchFlags = [], persistCredentials = true } = job;
  // This process serves the stand-in, so a blocking git must go round it.
  git("remote", "add", "origin", pathToFileURL(github.bare).href);
  const what = depth ? [`--depth=${depth}`, "origin", sha] : ["origin", sha, "+refs/heads/*:refs/remotes/origin/*"];
  git("fetch", "-q", "--no-tags", ...fetchFlags, ...what);
  git("checkout", "-q", "--detach", sha);
  git("remote", "set-url", "origin", `${github.url}/${REPOSITORY}.git`);
  const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${TOKEN}`).toString("base64")}`;
  if (persistCredentials) git("config", `http.${github.url}/.extraheader`, header);
  return { workspace, git };
}

export const readOutputs = (text: string): Record<string, string> =>
  Object.fromEntries(
    [...text.matchAll(/^(.+)<<(.+)\r?\n([\s\S]*?)\r?\n\2$/gm)].map(([, name, , value]) => [name, value]),
  );

/** A fresh checkout with the runner's files and variables. `start` runs the bundled action in it. */
export function prepareJob(github: StandIn, job: Job) {
  const { box } = github;
  const folder = mkdtempSync(join(box.folder, "job-"));
  const { workspace, git } = checkOut(github, folder, job);
  const [eventFile, outputFile, summaryFile] = ["event.json", "output", "summary"].map((name) => join(folder, name));
  writeFileSync(eventFile, JSON.stringify({ repository: { full_name: REPOSITORY, private: true }, ...job.event }));
  const inputs = Object.entries(job.command ? {} : { "github-token": TOKEN, ...job.inputs });
  const env = {
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_NAME: job.eventName,
    GITHUB_EVENT_PATH: eventFile,
    GITHUB_OUTPUT: outputFile,
    GITHUB_STEP_SUMMARY: summaryFile,
    GITHUB_WORKSPACE: workspace,
    GITHUB_SHA: job.sha,
    GITHUB_REF: job.ref ?? "refs/heads/main",
    GITHUB_RUN_ID: "1",
    RUNNER_TEMP: box.temp,
    // Each job gets a new machine, so no cache survives it.
    XDG_CACHE_HOME: join(folder, "cache"),
    ...github.env,
    ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)])),
    ...job.env,
  };

  /** The promise also carries its `child`. */
  function start() {
    for (const file of [outputFile, summaryFile]) writeFileSync(file, "");
    const options = { env, cwd: workspace };
    const running = job.command
      ? box.quorum(job.command, options)
      : box.run(process.execPath, [join(BUNDLE, "action.js")], options);
    const ended = running.then((result) => {
      if (github.violations.length > 0) throw new Error(github.violations.join("\n"));
      const outputs = readOutputs(readFileSync(outputFile, "utf8"));
      return { ...result, outputs, summary: readFileSync(summaryFile, "utf8"), workspace };
    });
    return Object.assign(ended, { child: running.child });
  }
  return { workspace, git, env, start };
}

export const runAction = (github: StandIn, job: Job) => prepareJob(github, job).start();
