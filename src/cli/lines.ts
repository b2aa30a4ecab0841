import { printableLine, withoutLogCommands } from "../report/log-text.ts";
import { tell, writeResult } from "./output.ts";

const safeLine = (text: string): string => withoutLogCommands(printableLine(text));

/** One line on standard error, whatever foreign text it holds. */
export const tellLine = (text: string): void => tell(safeLine(text));

/** The same for lines of a command's result. */
export const writeLines = (lines: readonly string[]): Promise<void> => writeResult(lines.map(safeLine).join("\n"));
