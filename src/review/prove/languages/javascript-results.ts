import { parseJson } from "../../../base/text/json.ts";
import type { TestCase } from "./language.ts";

/** A result, and the lines up to the next result, plan or comment. */
const TAP_RESULT = /^( *)(not )?ok \d+ (?:- )?(.*)\n((?:(?! *(?:(?:not )?ok \d|1\.\.\d|# )).*\n)*)/gm;
const NOISE = /^\s*(---|\.\.\.|(duration_ms|type|location|failureType): .*)\n/gm;

export function readTap(output: string): TestCase[] {
  return [...`${output}\n`.matchAll(TAP_RESULT)].flatMap(
    ([, indent = "", not, title = "", details = ""]): TestCase[] => {
      const name = title.replace(/ # (SKIP|TODO|time=).*/i, "");
      // A group passes even if it is empty, and fails only through its tests.
      if (not ? details.includes("'subtestsFailed'") : details.includes("type: 'suite'")) return [];
      if (/ # (SKIP|TODO)/i.test(title)) return [{ name, status: "skipped", message: "" }];
      const message = details.replace(NOISE, "").replace(new RegExp(`^${indent} {2}`, "gm"), "");
      return [{ name, status: not ? "failed" : "passed", message }];
    },
  );
}

const listIn = (value: unknown, key: string): unknown[] => [Object(value)[key] ?? []].flat();

/** The JSON that Jest writes, and Vitest after it. A file that did not load has no results. */
export const readJestReport = (report: string): TestCase[] =>
  listIn(parseJson(report), "testResults")
    .flatMap((file) => listIn(file, "assertionResults"))
    .map((result) => {
      const { fullName, status } = Object(result);
      return {
        name: String(fullName),
        status: status === "passed" || status === "failed" ? status : "skipped",
        message: listIn(result, "failureMessages").join("\n"),
      };
    });
