import { type ParseError, parse } from "jsonc-parser";
import { parseAllDocuments } from "yaml";
import { hasSyntaxError } from "../../../impact/syntax.ts";

function isJson(text: string, isLoose: boolean): boolean {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: !isLoose, allowTrailingComma: isLoose });
  return errors.length === 0;
}

/** True too for a language that we cannot parse. */
export async function stillParses(path: string, before: string, after: string): Promise<boolean> {
  // Only a file that had comments or trailing commas before, such as a `tsconfig.json`, may have them after.
  if (/\.jsonc?$/i.test(path)) return isJson(after, /c$/i.test(path) || !isJson(before, false));
  if (/\.ya?ml$/i.test(path)) return parseAllDocuments(after).every(({ errors }) => errors.length === 0);
  return !(await hasSyntaxError(path, after));
}
