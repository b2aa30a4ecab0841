import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { printableJson } from "../../src/render/log-text.ts";
import { toRdjson } from "../../src/render/machine/rdjson.ts";
import { toSarif } from "../../src/render/machine/sarif.ts";
import { FULL_REPORT, report, reportSaying } from "./sample-report.ts";

// One of the schema's own patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);

function validSarif(source) {
  const sarif = JSON.parse(printableJson(toSarif(source)));
  validate(sarif);
  expect(validate.errors).toBeNull();
  return sarif.runs[0];
}

test("SARIF holds places, fingerprints and fixes", async () => {
  const { results } = validSarif(FULL_REPORT);
  expect(results[2].locations[0].physicalLocation.artifactLocation.uri).toBe("app/(shop)/%5Bid%5D/%C3%BCber%20uns.ts");
  const text = printableJson(toSarif(FULL_REPORT)).replace(`"${manifest.version}"`, '"VERSION"');
  await expect(`${text}\n`).toMatchFileSnapshot("golden/report.sarif");
});

test.each(["reviewed", "partial", "checks-only", "skipped", "failed"] as const)("SARIF tells a %s review", (status) => {
  const { invocations, properties } = validSarif(report({ status }));
  expect([invocations[0].executionSuccessful, properties.status]).toEqual([status !== "failed", status]);
});

test("SARIF is valid whatever the names and texts", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.constant("a:b/\ud800#?%"));
  fc.assert(
    fc.property(text, (words) => void validSarif(reportSaying(words))),
    { seed: 1, numRuns: 200 },
  );
});

test("rdjson holds places and suggestions", async () => {
  await expect(`${printableJson(toRdjson(FULL_REPORT))}\n`).toMatchFileSnapshot("golden/report.rdjson");
});

test("JSON keeps its text, yet shows a terminal or a runner nothing to obey", () => {
  const value = ["##[error]x", "###[group]", "\x9b2J\u202e"];
  expect(printableJson(value)).not.toMatch(/##\[|[\x9b\u202e]/);
  expect(JSON.parse(printableJson(value))).toEqual(value);
});
