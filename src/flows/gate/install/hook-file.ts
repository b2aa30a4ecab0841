import { existsSync } from "node:fs";
import { access, constants, mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import writeAtomically from "write-file-atomic";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { withLinksResolved } from "../hook/links.ts";

// These files are someone else's, so they are edited as Latin-1, in which every byte comes back as it was.

export const asFileText = (text: string): string => Buffer.from(text).toString("latin1");

/** The text of a file, where undefined stands for no file. */
type Edit = (text: string | undefined) => string | undefined;

/** Replaces the file at once, if the edit changes it, and says whether it did. `mode` is for a new file. */
export async function editFile(path: string, edit: Edit, mode?: number): Promise<boolean> {
  try {
    const target = withLinksResolved(path);
    const before = existsSync(target) ? await readFile(target, "latin1") : undefined;
    const after = edit(before);
    if (after === before) return false;
    if (before !== undefined) await access(target, constants.W_OK);
    await mkdir(dirname(target), { recursive: true });
    if (after === undefined) await rm(target);
    else await writeAtomically(target, Buffer.from(after, "latin1"), before === undefined && mode ? { mode } : {});
    return true;
  } catch (error) {
    if (error instanceof QuorumError) throw error;
    throw new QuorumError(`Cannot change ${path}: ${messageOf(error)}.`, "Make it a file that you may write.");
  }
}
