import { QuorumError } from "../../../base/errors.ts";
import { asFileText } from "./hook-file.ts";

const SHEBANG = "#!/bin/sh\n";
const OUR_BLOCK = /^# >>> quorum hook v\d+(, new file)?.*\r?\n[\s\S]*?^# <<< quorum hook\r?\n/m;

/** The script with our lines, right at its start: further down they could follow an `exit` or an `exec`. */
export function withHookLines(text: string | undefined, path: string, lines: readonly string[]): string {
  const rest = withoutHookLines(text);
  const script = rest ?? SHEBANG;
  const shebang = /^#!.*\r?\n/.exec(script)?.[0] ?? "";
  const isShell = shebang ? /\b(ba|da|z|k|a)?sh\b/.test(shebang) : !/^#!|\0/.test(script);
  if (!isShell) {
    throw new QuorumError(
      `${path} is not a shell script, so it was left as it is.`,
      "Have it run `quorum hook git`, and fail if that fails.",
    );
  }
  const start = `# >>> quorum hook v1${rest === undefined ? ", new file" : ""} (remove with: quorum teardown git)`;
  return shebang + asFileText([start, ...lines, "# <<< quorum hook\n"].join("\n")) + script.slice(shebang.length);
}

export function withoutHookLines(text: string | undefined): string | undefined {
  const rest = text?.replace(OUR_BLOCK, "");
  return rest === SHEBANG && OUR_BLOCK.exec(text ?? "")?.[1] ? undefined : rest;
}

export const hookLinesOf = (text: string): string | undefined => OUR_BLOCK.exec(text)?.[0];

/** Also true of a line written by hand. */
export const callsHook = (text: string): boolean => /^[^#\n]*\bquorum\S* hook git\b/m.test(text);
