import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";

export type ScratchFolder = Readonly<{ path: string; remove: () => void }>;

/** A private temporary folder that also goes away when the process exits or is interrupted. */
export function createScratchFolder(purpose: string): ScratchFolder {
  const path = mkdtempSync(join(tmpdir(), `quorum-${purpose}-`));
  const wipe = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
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
