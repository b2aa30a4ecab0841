import { printableLine, withoutLogCommands } from "../report/log-text.ts";
import { hang } from "../report/terminal/layout.ts";
import { screenOf } from "../report/terminal/screen.ts";
import { tell, writeResult } from "./output.ts";

const safeLine = (text: string): string => withoutLogCommands(printableLine(text));

/** A terminal would break it in the middle of a word. */
export const fitToScreen = (text: string): string =>
  process.stderr.isTTY ? hang(screenOf(process.stderr, process.env), "", text).join("\n") : text;

/** One line on standard error, whatever foreign text it holds. */
export const tellLine = (text: string): void => tell(fitToScreen(safeLine(text)));

/** The same for lines of a command's result. */
export const writeLines = (lines: readonly string[]): Promise<void> => writeResult(lines.map(safeLine).join("\n"));
