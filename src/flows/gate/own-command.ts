import { realpathSync } from "node:fs";
import type { Environment } from "../../base/environment.ts";
import { findProgram } from "../../base/files/find-program.ts";
import { quoteWord } from "./shell/quote-word.ts";

/** `npx` and package scripts put these on the PATH for one run only. */
const PASSING = /[\\/](node_modules[\\/]\.bin|fnm_multishells)[\\/]/;

/** The program's path on the PATH, if it leads to this file. Such a link outlasts an upgrade; its target may not. */
function lastingLink(name: string, file: string, env: Environment): string | undefined {
  const found = findProgram(name, env, ".");
  return found && !PASSING.test(found) && realpathSync(found) === realpathSync(file) ? found : undefined;
}

export type Words = readonly [node: string, script: string];
type OwnPaths = Readonly<{ node: string; script: string; isOnPath: boolean }>;

export function ownPaths(env: Environment): OwnPaths {
  const script = process.argv[1] ?? "";
  const link = lastingLink("quorum", script, env);
  return {
    node: lastingLink("node", process.execPath, env) ?? process.execPath,
    script: link ?? realpathSync(script),
    isOnPath: link !== undefined,
  };
}

/** Starts this very Quorum from any shell. On Windows, only a bare `node` suits bash, PowerShell and cmd alike. */
export const wordsOf = ({ node, script }: OwnPaths): Words =>
  process.platform === "win32" ? ["node", `"${script.replaceAll("\\", "/")}"`] : [quoteWord(node), quoteWord(script)];

/** How to start Quorum, for advice that someone will type. */
export function ownCommand(env: Environment): string {
  const paths = ownPaths(env);
  return paths.isOnPath ? "quorum" : wordsOf(paths).join(" ");
}
