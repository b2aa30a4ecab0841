import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Sandbox } from "../sandbox.ts";
import type { Account, Json, Route } from "./route.ts";

export const REPOSITORY = "example/shop";
export const TOKEN = "ghs_dummyWorkflowToken";

/**
 * What goes wrong with a request. `lost` and `502-after` let it succeed first; `502` does not.
 * A function runs just before the request is served.
 */
export type Fault =
  | "lost"
  | "502-after"
  | "502"
  | "rate-limit"
  | "secondary-rate-limit"
  | { status: number; message: string }
  | (() => unknown);

/** The data behind the stand-in. Its repository is a real bare one, and the sandbox's `origin`. */
export function createHub(box: Sandbox) {
  const bare = join(box.folder, "github", `${REPOSITORY}.git`);
  box.git("init", "-q", "--bare", "-b", "main", bare);
  box.git("remote", "add", "origin", bare);
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: bare, env: box.env, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 }).trim();
  git("config", "uploadpack.allowAnySHA1InWant", "true");
  git("config", "uploadpack.allowFilter", "true");
  git("config", "http.receivepack", "true");

  const workflow: Account = {
    login: "github-actions[bot]",
    permissions: { contents: "read", "pull-requests": "write", issues: "write" },
  };
  let [lastId, lastNumber] = [1000, 0];
  return {
    box,
    bare,
    /** Runs git in the bare repository. */
    git,
    url: "",
    /** The account behind the workflow's token. Change its `permissions` to test a missing one. */
    workflow,
    /** By token. */
    accounts: { [TOKEN]: workflow } as Record<string, Account>,
    /** By login. Anyone else may read, as in a public repository. */
    access: { author: "write", maintainer: "admin" } as Record<string, string>,
    routes: [] as Route[],
    faults: [] as { request: RegExp; fault: Fault; times: number }[],
    /** Every API request, as `POST /repos/…`. */
    requests: [] as string[],
    /** Rules of GitHub's that a client broke without being refused. */
    violations: [] as string[],
    nextId: () => ++lastId,
    /** Issues and pull requests share their numbers. */
    nextNumber: () => ++lastNumber,
    pulls: [] as Json[],
    comments: [] as Json[],
    reviews: [] as Json[],
    reviewComments: [] as Json[],
  };
}

export type Hub = ReturnType<typeof createHub>;
