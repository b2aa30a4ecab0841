import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { QuorumError } from "../../../base/errors.ts";
import { refuseWideText } from "../../../base/files/text-file.ts";
import { asFileText } from "./hook-file.ts";
import { append, layoutOf, propertyOf, remove } from "./json-edit.ts";
import type { Added } from "./stamp.ts";

export const leftAlone = (path: string, problem: string): QuorumError =>
  new QuorumError(`${path} ${problem}, so it was left as it is.`, "Mend it, then try again.");

/** The object that a settings file holds, or undefined if it holds nothing but comments. */
export function parseSettings(text: string, path: string): Node | undefined {
  refuseWideText(text, path);
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\xef\xbb\xbf/, "   "), errors, { allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw leftAlone(path, `is not valid JSON (${cause} on line ${text.slice(0, error.offset).split("\n").length})`);
  }
  if (root && root.type !== "object") throw leftAlone(path, "does not hold an object");
  return root;
}

/** Sets the value at these keys, adding whatever is missing on the way. A list that is there gets the new elements. */
export function withValue(text: string | undefined, path: string, keys: readonly string[], value: unknown): string {
  const { newline, step } = layoutOf(text ?? "");
  const json = (value: unknown): string => asFileText(JSON.stringify(value, null, step));
  const within = (keys: readonly string[]): string => json(keys.reduceRight((inner, key) => ({ [key]: inner }), value));
  if (text === undefined) return `${within(keys)}\n`;
  let node = parseSettings(text, path);
  if (!node) return text + `\n${within(keys)}\n`.replaceAll("\n", newline);
  for (const [index, key] of keys.entries()) {
    const next = propertyOf(node, key);
    if (!next) return append(text, node, `"${key}": ${within(keys.slice(index + 1))}`);
    node = next;
  }
  return append(text, node, [value].flat().map(json).join(",\n"));
}

/** Takes out a value, and up to `levels` of the lists and objects around it that hold nothing else. */
export function withoutValue(text: string, value: Node, levels: number, added: Added): string | undefined {
  const holder = value.parent?.type === "property" ? value.parent.parent : value.parent;
  if (holder) {
    const goesToo = levels > 0 && holder.children?.length === 1;
    return goesToo ? withoutValue(text, holder, levels - 1, added) : remove(text, value);
  }
  const rest =
    text.slice(0, value.offset).replace(/\r?\n$/, "") + text.slice(value.offset + value.length).replace(/^\r?\n/, "");
  return added === "file" && rest === "" ? undefined : rest;
}
