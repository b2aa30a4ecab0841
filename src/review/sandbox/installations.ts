import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { unique } from "../../base/collections.ts";
import type { Environment } from "../../base/environment.ts";
import { quietly } from "../../base/errors.ts";
import { isWithin } from "./confinement.ts";

const PARTS = ["bin", "lib", "lib64", "libexec", "include", "share", "pyvenv.cfg"];
const MOST_LINKS = 10;

/** The path, and each one that its links lead through. */
function chainOf(path: string, linksLeft = MOST_LINKS): string[] {
  const target = linksLeft > 0 && quietly(() => readlinkSync(path));
  return [path, ...(target ? chainOf(resolve(dirname(path), target), linksLeft - 1) : [])];
}

/** What a program needs to start: the programs and libraries of its installation, but none of its settings or data. */
export function installationOf(program: string, env: Environment): string[] {
  const real = quietly(() => realpathSync(program));
  if (!real) return [];
  const parts = [...chainOf(program), real].flatMap((path) => {
    const prefix = dirname(dirname(path));
    // People keep their own scripts in `~/bin` and `~/.local/bin`, and keys in those scripts.
    const isPersonal = prefix === resolve(env.HOME || homedir()) || basename(prefix) === ".local";
    if (isPersonal || basename(dirname(path)) !== "bin") return [path];
    // Go reads its whole root.
    return existsSync(join(prefix, "pkg/tool")) ? [prefix] : PARTS.map((part) => join(prefix, part));
  });
  return unique(parts).filter((path) => existsSync(path));
}

/** For a command that may start any tool: the installations of all programs on the PATH, outside the checkout. */
export function installationsOnPath(env: Environment, checkout: string): string[] {
  const folders = (env.PATH ?? "").split(delimiter).filter((path) => isAbsolute(path) && !isWithin(checkout, path));
  const programs = folders.flatMap(
    (folder) => quietly(() => readdirSync(folder))?.map((name) => join(folder, name)) ?? [],
  );
  const found = unique(programs.flatMap((program) => installationOf(program, env)));
  // A version manager's shims start the programs that lie beside them.
  const managed = folders.filter((folder) => basename(folder) === "shims");
  const all = [...managed.map(dirname), ...found].filter((path) => !isWithin(checkout, path));
  return all.filter((path) => !all.some((other) => other !== path && isWithin(other, path)));
}
