import { parseJson } from "../../../base/text/json.ts";
import type { TestCase } from "./language.ts";

const NOISE = /^ *(---|\.\.\.|(duration_ms|type|location|failureType): .*)\n/gm;

/** Each result, with the lines up to the next result, plan or comment. */
export const readTap = (output: string): TestCase[] =>
  output.split(/^(?= *(?:(?:not )?ok \d|1\.\.\d|# ))/m).flatMap((part): TestCase[] => {
    const [, indent = "", not, title, details = ""] = /^( *)(not )?ok \d+ (?:- )?([^\n]*)\n?(.*)/s.exec(part) ?? [];
    // A group passes even if it is empty, and fails only through its tests.
    if (title === undefined || details.includes(not ? "'subtestsFailed'" : "type: 'suite'")) return [];
    const name = title.replace(/ # (SKIP|TODO|time=).*/i, "");
    if (/ # (SKIP|TODO)/i.test(title)) return [{ name, status: "skipped", message: "" }];
    const message = details.replace(NOISE, "").replaceAll(`\n${indent}  `, "\n").trim();
    return [{ name, status: not ? "failed" : "passed", message }];
  });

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
