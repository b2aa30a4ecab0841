import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MAX_LINKS = 40;

/** The file that writing to this path would change. It need not exist yet, nor need the target of a link. */
export function withLinksResolved(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const folder = withLinksResolved(dirname(path), links);
  const target = links < MAX_LINKS ? targetOf(join(folder, basename(path))) : undefined;
  return target ? withLinksResolved(resolve(folder, target), links + 1) : join(folder, basename(path));
}

function targetOf(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
