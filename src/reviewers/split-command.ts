import { QuorumError } from "../base/errors.ts";

const PIECE = /"((?:[a-z]:|\.|\\)\\[^"]*)"|"((?:\\"|[^"])*)"|'([^']*)'|([^\s"'])/giy;

/**
 * A command line as a program and its arguments. Quotes group words; nothing is expanded.
 * A backslash escapes only a double quote inside double quotes, and not in a Windows path, which may end with one.
 */
export function splitCommand(line: string): string[] {
  const words: string[] = [];
  for (let rest = line.trim(); rest !== ""; rest = rest.trimStart()) {
    const pieces = [...rest.matchAll(PIECE)];
    rest = rest.slice(pieces.reduce((length, [piece]) => length + piece.length, 0));
    if (/^["']/.test(rest)) {
      throw new QuorumError(`The command \`${line}\` has a quote that is never closed.`, "Add the closing quote.");
    }
    words.push(
      pieces.map(([, path, double, ...others]) => path ?? double?.replaceAll('\\"', '"') ?? others.join("")).join(""),
    );
  }
  return words;
}
