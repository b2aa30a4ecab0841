import type { Environment } from "../../../base/environment.ts";
import { splitLines } from "../../../base/text/text.ts";
import { runProgram } from "../../../reviewers/run-program.ts";

/**
 * Asks a toolchain on the PATH where it is, since what the PATH holds may be a version manager's shim. This runs outside
 * the sandbox, so also outside the checkout, whose files could steer it.
 */
export async function askProgram(env: Environment, program: string, ...args: string[]): Promise<string[]> {
  const { code, stdout } = await runProgram({ program, args, cwd: "/", env, signal: AbortSignal.timeout(60_000) });
  return code === 0 ? splitLines(stdout) : [];
}
