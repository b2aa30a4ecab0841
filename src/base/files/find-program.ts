import { delimiter, isAbsolute, join, resolve } from "node:path";
import which from "which";
import type { Environment } from "../environment.ts";

// On Windows the name may be written `Path`.
const valueIn = (env: Environment, name: string): string =>
  env[name] ?? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] ?? "";

/** The program's full path. A bare name is never looked up in the current folder, which holds the reviewed code. */
export function findProgram(name: string, env: Environment, cwd: string): string | undefined {
  const folders = valueIn(env, "PATH")
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder));
  const paths = /[\\/]/.test(name) ? [resolve(cwd, name)] : folders.map((folder) => join(folder, name));
  const pathExt = valueIn(env, "PATHEXT") || undefined;
  for (const path of paths) {
    const found = which.sync(path, { nothrow: true, pathExt });
    if (found) return found;
  }
  return undefined;
}
