import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "../on-exit.ts";

export type ScratchFolder = Readonly<{ path: string; remove: () => void }>;

/** After a signal, git may still be writing here. Node's own retries do not look for the files that came since. */
function wipeFolder(path: string, triesLeft = 5): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 1 });
  } catch {
    // A temporary folder that stays behind is no reason to lose a review, or to end in a stack trace.
    if (triesLeft > 1) wipeFolder(path, triesLeft - 1);
  }
}

/** A private temporary folder that also goes away when the process exits or is interrupted. */
export function createScratchFolder(purpose: string): ScratchFolder {
  const path = mkdtempSync(join(tmpdir(), `quorum-${purpose}-`));
  const wipe = (): void => wipeFolder(path);
  // Not `remove`: a listener that forgets itself makes signal-exit skip the next one.
  const forget = onExit(wipe);
  const remove = (): void => {
    forget();
    wipe();
  };
  return { path, remove };
}

export async function withScratchFolder<T>(purpose: string, use: (path: string) => Promise<T>): Promise<T> {
  const folder = createScratchFolder(purpose);
  try {
    return await use(folder.path);
  } finally {
    folder.remove();
  }
}
