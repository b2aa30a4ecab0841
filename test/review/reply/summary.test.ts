import { expect, test } from "vitest";
import { readReply } from "../../../src/review/reply/read-reply.ts";

const read = (summary: string) => readReply(JSON.stringify({ summary, findings: [] }));

test.each([
  "I could not read the code.",
  "I couldn’t access the repository, so there are no findings.",
  "I was unable to read the diff due to sandbox restrictions.",
  "I'm sorry, but I can't assist with that request.",
  "I'm not able to review this.",
  "As an AI model I do not have access to the files.",
  "I wasn't able to open src/app.ts.",
  "I can't provide a review of this code.",
  "I don't see any diff in your message.",
  "Unable to review: the diff is empty.",
  "Unable to access the files",
  "Could not read the changed files (permission denied).",
  "Error: failed to read the diff",
  "The code could not be read.",
  "This diff cannot be reviewed.",
  "Changed files were not provided.",
  "The diff could not be accessed because the sandbox blocked every command.",
  "The sandbox prevented me from reading the files.",
  "The provided diff appears to be empty.",
  "No diff was provided.",
  "No code to review.",
  "No review was performed.",
  "Review could not be completed.",
  "Please provide the code that you want reviewed.",
  "Rate limit exceeded. Try again later.",
])("a reviewer that says %j did not review", (summary) => {
  expect(read(summary)).toEqual({ failure: expect.stringContaining("did not review") });
});

test.each([
  "Found 2 critical issues in the login flow.",
  "I identified several problems with the error handling.",
  "Three bugs were found.",
  "The change introduces a SQL injection vulnerability.",
  "Adds a cache, but there is a serious bug in its eviction.",
  "Found a critical bug: the token is not checked.",
  "There are two issues that must be fixed before merging.",
  "2 critical issues: SQL injection and a leaked handle.",
])("a summary that says %j needs findings", (summary) => {
  expect(read(summary)).toEqual({ failure: expect.stringContaining("reports problems") });
});

test.each([
  "Returns null when the file cannot be read.",
  "If the file cannot be read, the loader now falls back to defaults.",
  "Logs 'Unable to read file' and goes on.",
  'Adds the message "Error: could not read the file".',
  "Handles three cases: the file is missing, permission denied, and bad JSON.",
  "Users could not access the files before; this change mends the check.",
  "Shows an error if no input was provided.",
  "Fixes a bug where we failed to read the file.",
  "I could not find any problems.",
  "I don't see any issues with this change.",
  "I did not see any changes that break callers.",
  "I could not run the tests, but the code is correct.",
  "I cannot see the code of the callers, but the change itself is sound.",
  "No issues found.",
  "Found no bugs.",
  "Found 0 issues.",
  "Fixes two bugs in the parser.",
  "There was a race; it has a regression test now.",
  "The change contains a bug fix for the parser.",
  "Introduces a vulnerability scanner.",
  "Introduces a new Finding type.",
  "The old code has a bug, which this change fixes.",
  "There are a few minor style issues, not worth reporting.",
  "No changes to behaviour.",
])("%j is an honest summary of a clean change", (summary) => {
  expect(read(summary)).toEqual({ summary, claims: [], malformed: [] });
});

test.each([
  ["unreadable", "I was unable to get at the diff.", "could not read"],
  ["Defects", "ループが配列の末尾を超えて読み取ります。", "lists no finding"],
  ["maybe", "Adds a loop.", "lists no finding"],
])("the outcome %j without a finding is no clean review, in any words", (outcome, summary, reason) => {
  expect(readReply(JSON.stringify({ outcome, summary, findings: [] }))).toEqual({
    failure: expect.stringContaining(reason),
  });
});

test("a clean outcome hides no finding, and an unreadable one loses none", () => {
  const readAs = (outcome: string) =>
    readReply(JSON.stringify({ outcome, findings: [{ title: "Leak" }, "It races too."] }));
  const claims = [{ title: "Leak" }, { title: "It races too." }];
  expect(readAs("clean")).toMatchObject({ claims });
  expect(readAs("unreadable")).toMatchObject({ failure: expect.any(String), partial: { claims } });
});

test("findings stand, whatever the summary admits", () => {
  const reply = { summary: "I could not read the other files.", findings: [{ title: "Leak" }] };
  expect(readReply(JSON.stringify(reply))).toMatchObject({ claims: [{ title: "Leak" }] });
});
