/** What follows a closing quote. Models forget to escape the quotes within code, and those are followed by code. */
const AFTER_STRING = /[ \t]*(?:[,:}\]\r\n]|\/[/*]|$)/y;

export const opensString = (text: string, index: number): boolean =>
  text[index] === '"' || (text[index] === "'" && !/\w/.test(text[index - 1] ?? ""));

/** The index just past the string that opens at `start`. */
export function endOfString(text: string, start: number): number {
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === "\\") index++;
    else if (text[index] === text[start]) {
      AFTER_STRING.lastIndex = index + 1;
      if (AFTER_STRING.test(text)) return index + 1;
    }
  }
  return text.length;
}
