import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { printable } from "../../../base/text/printable.ts";

export const EXIT = { ok: 0, findings: 1, usage: 2, notReviewed: 3 } as const;

/** Whether a person is there to answer a question. */
export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY && !process.env.CI);

/** Notices and progress go to standard error, so that standard output holds the result alone. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Writes a command's result to standard output, or to the file that `--output` names. */
export async function writeResult(result: string, file?: string): Promise<void> {
  const text = result.endsWith("\n") ? result : `${result}\n`;
  if (!file || file === "-") {
    process.stdout.write(text);
    return;
  }
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    // The result may have cost money.
    process.stdout.write(text);
    throw new QuorumError(`Cannot write ${file}: ${messageOf(error)}.`, "The result went to standard output instead.");
  }
}
