import { isAbsolute, relative, sep } from "node:path";
import type { Environment } from "../../base/environment.ts";

/** All that a confined program may touch. Paths are absolute and real. */
export type Confinement = Readonly<{
  /** The user's checkout and home folder. Nothing of them is seen, but what `readable` and `packages` name. */
  checkout: string;
  userHome: string;
  /** The throwaway copy of the tree, and an empty folder for temporary files. Both are writable. */
  copy: string;
  temp: string;
  /** Where it starts, from the copy's root. */
  folder: string;
  /** Toolchains and installed dependencies. */
  readable: readonly string[];
  /** The checkout's `node_modules` folders, from its root. They appear at the same places in the copy. */
  packages: readonly string[];
  writable: readonly string[];
  hasNetwork: boolean;
}>;

/** One operating system's sandbox. */
export type SandboxProgram = Readonly<{
  program: string;
  /** What to do where it is missing, and where it is there but does not start. */
  advice: Readonly<{ missing: string; broken: string }>;
  /** The path at which the confined program sees the copy. */
  rootOf: (places: Pick<Confinement, "checkout" | "copy">) => string;
  /** Readies the copy, and gives the arguments that come before the confined command. */
  prepare: (confinement: Confinement) => Promise<Readonly<{ args: string[]; env: Environment }>>;
}>;

/** Whether `path` is the folder, or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}
