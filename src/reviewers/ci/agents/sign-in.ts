import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import type { Log } from "../../../base/log.ts";
import { parseJson } from "../../../base/text/json.ts";
import { hasSubscription, type Vendor } from "./vendors.ts";

export type SignIn = Readonly<{
  /** The variables that lead the agent to it. */
  env: Environment;
  /** The text of its file as it is now: an agent refreshes its tokens. */
  read: () => string;
}>;

/** Gives the agent its subscription, in the home that the user keeps or else in `privateHome`. */
export function signIn(vendor: Vendor, privateHome: string, cwd: string, log: Log): SignIn {
  const { token, file, keptHome } = vendor;
  const isForced = vendor.auth === "cli" || hasSubscription(vendor);
  const hidden = Object.fromEntries(isForced ? vendor.rivals.map((name) => [name, undefined]) : []);
  if (!hasSubscription(vendor)) return { env: hidden, read: () => "" };

  // No shell has seen the input, so a tilde is still there.
  const kept = keptHome?.replace(/^~(?=$|[\\/])/, () => homedir());
  const home = kept ? resolve(cwd, kept) : privateHome;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const path = file && join(home, file.path);
  if (path && file.text) seed(path, file, file.text, log);
  return {
    env: { ...hidden, ...vendor.homeVariables(home), ...(token?.value ? { [token.variable]: token.value } : {}) },
    read: () => (path && existsSync(path) ? readFileSync(path, "utf8") : ""),
  };
}

function seed(path: string, { input, adapt }: NonNullable<Vendor["file"]>, text: string, log: Log): void {
  // A kept home holds refreshed tokens, and the secret's own are spent by then.
  if (existsSync(path)) {
    log.info(`Using the sign-in in ${path}. To start again from \`${input}\`, delete that file.`);
    return;
  }
  const json = parseObject(text);
  if (!json) log.warn(`\`${input}\` is not a JSON object. Copy the whole file into the secret again.`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const adapted = json && adapt?.(json);
  writeFileSync(path, adapted && adapted !== json ? JSON.stringify(adapted) : text, { mode: 0o600 });
}

function parseObject(text: string): Record<string, unknown> | undefined {
  const value = parseJson(text);
  return value?.constructor === Object ? value : undefined;
}
