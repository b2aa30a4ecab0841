import { printableLine, withoutLogCommands } from "../../../render/log-text.ts";
import { tell, writeResult } from "./output.ts";

const safeLine = (text: string): string => withoutLogCommands(printableLine(text));

/** A terminal would break it in the middle of a word. Not by `hang`, whose library every start would have to load. */
export function fitToScreen(text: string): string {
  const width = process.stderr.isTTY ? process.stderr.columns : 0;
  return width ? text.replace(new RegExp(`(?<=^| )(?=.{${width + 1}})(.{1,${width}}) `, "gm"), "$1\n") : text;
}

/** One line on standard error, whatever foreign text it holds. */
export const tellLine = (text: string): void => tell(fitToScreen(safeLine(text)));

/** The same for lines of a command's result. */
export const writeLines = (lines: readonly string[]): Promise<void> => writeResult(lines.map(safeLine).join("\n"));
