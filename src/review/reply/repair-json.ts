import { jsonrepair } from "jsonrepair";
import { endOfString, opensString } from "./json-strings.ts";

/**
 * Mends the slips that models make, such as a trailing comma or a raw line break. Throws if it cannot.
 * The strings are set aside meanwhile: they hold code, whose open brackets jsonrepair takes for damage.
 */
export function repairJson(json: string): string {
  const nextMark = /["']|\/\/.*/g;
  const strings: string[] = [];
  let frame = "";
  let from = 0;
  for (let match = nextMark.exec(json); match; match = nextMark.exec(json)) {
    if (!opensString(json, match.index)) continue;
    frame += `${json.slice(from, match.index)}"#${strings.length}"`;
    from = endOfString(json, match.index);
    strings.push(escaped(json.slice(match.index + 1, from - 1)));
    nextMark.lastIndex = from;
  }
  frame += json.slice(from);
  // Repair would turn `[...]` into an empty list.
  if (/[[,]\s*(\.{3}|…)/.test(frame)) throw new SyntaxError("Entries are left out.");
  return jsonrepair(frame).replace(/"#(\d+)"/g, (_, index: string) => `"${strings[Number(index)]}"`);
}

/** Valid escapes stay. A backslash before anything else, as in a regular expression, is meant as written. */
const escaped = (text: string): string =>
  text.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|\\'|["\\\p{Cc}]/gu, (found) => {
    if (found === "\\'") return "'";
    return found.length > 1 ? found : JSON.stringify(found).slice(1, -1);
  });
