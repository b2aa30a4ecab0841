import { expect, test } from "vitest";
import { typeErrorsIn } from "../support/makers-types.ts";
import { ALL_KINDS, changeWithProviders } from "../support/providers.ts";

test("every kind's streamed requests, tool rounds included, fit the types of its maker's SDK", async () => {
  const { review, received } = await changeWithProviders(
    ({ raw, body }) =>
      raw.includes("The cart may be empty") || !(body.tools ?? body.toolConfig)
        ? undefined
        : { calls: "read", with: { path: "notes.txt" } },
    { "notes.txt": "The cart may be empty.\n" },
  );
  for (const effort of ["min", "high"]) {
    const { report } = await review(ALL_KINDS, ["--effort", effort]);
    expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
  }
  expect(received.map(({ asksForStream }) => asksForStream)).toEqual(Array(3 * ALL_KINDS.length).fill(true));

  // Each request is also checked with a field too many, which shows that its type was found and is strict.
  const requests = received.map(({ makersType, body }) => ({ type: makersType, body }));
  const spoiled = requests.map(({ type, body }) => ({ type, body: { ...body, notAField: 1 } }));
  const errors = await typeErrorsIn([...requests, ...spoiled]);
  expect(errors.filter((error) => !error.includes(`'"notAField"' does not exist`))).toEqual([]);
  expect(errors).toHaveLength(spoiled.length);
});
