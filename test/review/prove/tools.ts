import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { quietly } from "../../../src/base/errors.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** The program's path, if it runs with these arguments. Tests that need it are skipped otherwise, except in `.ci/run`. */
function find(name: string, ...args: string[]): string | undefined {
  const path = which.sync(name, { nothrow: true });
  if (path && quietly(() => execFileSync(path, args, { stdio: "pipe" }))) return path;
  const problem = `\`${[name, ...args].join(" ")}\` does not run here`;
  if (process.env.REQUIRE_PROOF_TOOLS) throw new Error(problem);
  process.stderr.write(`Skipping the tests of proofs that need it: ${problem}.\n`);
  return undefined;
}

export const BWRAP = find("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");
export const findGo = () => find("go", "version");
export const findPython = () => find("/usr/bin/python3", "-c", "import pytest");

export function addSandbox(box: Sandbox) {
  if (BWRAP) symlinkSync(BWRAP, join(box.bin, "bwrap"));
}
