import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { quietly } from "../../../base/errors.ts";

const MAX_LINKS = 40;

/** The file that writing to this path would change. It need not exist yet, nor need the target of a link. */
export function withLinksResolved(path: string, links = 0): string {
  const real = quietly(() => realpathSync.native(path));
  if (real || dirname(path) === path) return real ?? path;
  const folder = withLinksResolved(dirname(path), links);
  const target = links < MAX_LINKS ? quietly(() => readlinkSync(join(folder, basename(path)))) : undefined;
  return target ? withLinksResolved(resolve(folder, target), links + 1) : join(folder, basename(path));
}
