import { createInterface } from "node:readline";
import type { Found } from "../../../reviewers/find-reviewers.ts";
import { vendorOf } from "../../../reviewers/kinds.ts";
import { tell } from "./output.ts";

const QUESTION = "Send your code to them for review, now and from now on? [Y/n] ";

/** The `confirm` of `seatReviewers` for a terminal. The end of input is no answer. A caller that reads the input passes its `typed` lines. */
export async function askSeating(
  proposal: readonly Found[],
  typed?: AsyncIterable<string>,
): Promise<boolean | undefined> {
  const width = Math.max(...proposal.map(({ seat }) => seat.name.length));
  const rows = proposal.map(({ seat, evidence }) => `  ${seat.name.padEnd(width)}  ${vendorOf(seat)} (${evidence})`);
  tell(`Quorum found these reviewers:\n\n${rows.join("\n")}\n\nFor another panel, press Ctrl-C and pass --reviewer.`);

  // Not in raw mode, so that Ctrl-C stays the usual signal.
  const own = typed ? undefined : createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(QUESTION);
  try {
    for await (const line of typed ?? own ?? []) {
      if (/^(y|yes)?$/i.test(line.trim())) return true;
      if (/^no?$/i.test(line.trim())) return false;
      process.stderr.write("Please answer y or n: ");
    }
    tell("");
    return undefined;
  } finally {
    own?.close();
  }
}
