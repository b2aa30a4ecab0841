import { printable } from "../base/text/printable.ts";

/** Foreign text that must not add lines, such as a file name or a title. */
export const printableLine = (text: string): string => printable(text).replace(/[\n\t\u2028\u2029]/g, " ");

/**
 * A workflow's runner obeys `::command::` at the start of a line, indented or not, and `##[command]` anywhere.
 * An agent of Azure Pipelines obeys `##vso[command]` anywhere.
 */
export const withoutLogCommands = (text: string): string =>
  text.replace(/^([^\S\n]*:):/gm, "$1\\:").replace(/##(vso)?\[/gi, "##$1\\[");

/** JSON that is also safe to show: what a terminal or a runner would obey is written as an escape. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/gi,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
