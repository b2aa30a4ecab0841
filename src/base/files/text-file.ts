import { lstat, readFile } from "node:fs/promises";
import { messageOf, QuorumError } from "../errors.ts";
import { decodeText } from "../text/text.ts";

/** The file's text, or undefined if there is no such file. A link that leads nowhere is an error. */
export async function readTextFile(path: string): Promise<string | undefined> {
  if (!(await lstat(path).catch(() => undefined))) return undefined;
  try {
    return decodeText(await readFile(path));
  } catch (error) {
    throw new QuorumError(`Cannot read ${path}: ${messageOf(error)}.`, "Make it a file that you may read.");
  }
}

export function refuseWideText(text: string, source: string): void {
  if (text.includes("\0"))
    throw new QuorumError(`${source} holds NUL bytes, as a binary or UTF-16 file does.`, "Save it as UTF-8.");
}
