import { QuorumError } from "../errors.ts";

const PIECE = /"((?:\\"(?=[^"]*")|[^"])*)"|'([^']*)'|\\( )|([^\s"'])/gy;

/**
 * A command line as a program and its arguments. Quotes group words; nothing is expanded.
 * A backslash escapes only a space or a double quote inside double quotes, so that Windows paths stay whole.
 */
export function splitCommand(line: string): string[] {
  const words: string[] = [];
  for (let rest = line.trim(); rest !== ""; rest = rest.trimStart()) {
    const pieces = [...rest.matchAll(PIECE)];
    rest = rest.slice(pieces.reduce((length, [piece]) => length + piece.length, 0));
    if (/^["']/.test(rest)) {
      throw new QuorumError(`The command \`${line}\` has a quote that is never closed.`, "Add the closing quote.");
    }
    words.push(pieces.map(([, double, ...others]) => double?.replaceAll('\\"', '"') ?? others.join("")).join(""));
  }
  return words;
}
