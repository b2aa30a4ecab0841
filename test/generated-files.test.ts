import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { GENERATED_FILES } from "../scripts/generated-files.ts";

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

test.each(Object.entries(GENERATED_FILES))("%s is up to date; if not, run `npm run generate`", (path, render) => {
  expect(read(path)).toBe(render());
});

test("the settings schema takes a good file, and refuses a bad value, a misspelt key and a credential", () => {
  const validate = new Ajv().compile(JSON.parse(read("quorum.schema.json")));
  expect(validate({ version: 1, "fail-on": "warning", exclude: ["*.snap"], reviewers: "codex" })).toBe(true);
  const bad = [{ "fail-on": "always" }, { exclud: [] }, { "github-token": "x" }];
  expect(bad.filter((file) => validate(file))).toEqual([]);
});
