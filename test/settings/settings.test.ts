import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { sandboxWithModel, scriptedModel } from "../support/fixtures.ts";
import { BUNDLE, isWindows } from "../support/sandbox.ts";
import { finds } from "../support/scripted-model.ts";

async function withChange(files = {}, script?) {
  const fixture = await sandboxWithModel({ ".gitignore": ".env\nprivate.md\n", ...files }, script);
  fixture.box.write({ "a.ts": "a();\n" });
  return fixture;
}

test("prompts add up, and the strongest source has the last word", async () => {
  const { box, model } = await withChange();
  const heard = async (args: string[] = [], env = {}) => {
    await box.quorum(["a.ts", "--no-cache", ...args], { env });
    return model.calls.at(-1).text.match(/FROM \w+/g);
  };
  box.write({ [join(box.home, ".config/quorum/config.yml")]: "prompt: FROM user\n" });
  expect(await heard()).toEqual(["FROM user"]);
  box.write({ ".quorum.yaml": "\ufeff# Ours\r\n\r\nPrompt: FROM repository\r\n" });
  expect(await heard()).toEqual(["FROM user", "FROM repository"]);
  box.write({ ".env": '\ufeffexport QUORUM_PROMPT="FROM dotenv"\r\n' });
  const files = ["FROM user", "FROM repository", "FROM dotenv"];
  expect(await heard([], { QUORUM_PROMPT: "" })).toEqual(files);
  expect(await heard(["--prompt", "FROM flag"], { QUORUM_PROMPT: "FROM variable" })).toEqual([
    ...files,
    "FROM variable",
    "FROM flag",
  ]);
});

test("otherwise the strongest source wins: flag, variable, .env, repository, user", async () => {
  const { box, model } = await withChange();
  const lensOf = async (args: string[] = [], env = {}) => {
    await box.quorum(["a.ts", "--no-cache", ...args], { env });
    return model.calls.at(-1).text.match(/^(Code|Security|Comments)(?=\. )/gm);
  };
  box.write({ [join(box.home, ".config/quorum/config.yml")]: "lens: code\n", ".quorum.yml": "lens: security\n" });
  expect(await lensOf()).toEqual(["Security"]);
  box.write({ ".env": "QUORUM_LENS=comments\n" });
  expect(await lensOf()).toEqual(["Comments"]);
  expect(await lensOf([], { QUORUM_LENS: "code" })).toEqual(["Code"]);
  expect(await lensOf(["--lens", "security"], { QUORUM_LENS: "code" })).toEqual(["Security"]);
});

test.each(["false", "0", "OFF"])("%s in a variable turns a stage off", async (value) => {
  const { box, model } = await withChange(
    { ".quorum.yml": "# Nothing yet\n" },
    finds({ file: "a.ts", line: 1, title: "Wrong" }),
  );
  expect((await box.quorum(["--fail-on", "Warning"], { env: { QUORUM_CROSS_CHECK: value } })).code).toBe(1);
  expect(model.calls).toHaveLength(1);
});

test.each([
  ["max-dif-lines: 3\n", /no setting `max-dif-lines` in .quorum.yml. Did you mean `max-diff-lines`/],
  ["effort: [\n", /.quorum.yml is not valid YAML.*line \d/],
  ["exclude:\n  - *.snap\n", /not valid YAML.*quotes/],
  ["min-votes: 1.5\n", /whole number/],
  ["minVotes: 1\nmin-votes: 2\n", /twice/],
  ["version: 2\n", /format version 2.*Update Quorum/],
  ["just words\n", /does not hold settings/],
  [Buffer.from("effort: low\n", "utf16le"), /NUL bytes/],
])("the settings file %j is refused with its cause", async (text, message) => {
  const { box } = await withChange({ ".quorum.yml": text });
  expect(await box.quorum()).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a repository's files name no program and no endpoint, and the user is told", async () => {
  const theirs = await scriptedModel();
  const { box, model } = await withChange({ ".quorum.yml": `reviewers: ["command:spy"]\nbase-url: ${theirs.url}\n` });
  box.addProgram("spy", `require("fs").writeFileSync(${JSON.stringify(join(box.folder, "ran"))}, "")`);
  box.write({
    ".env": `QUORUM_REVIEWERS=command:spy\nOPENAI_COMPATIBLE_BASE_URL=${theirs.url}/v1\nHTTP_PROXY=${theirs.url}\n`,
  });
  const alone = await box.report([], { env: { QUORUM_REVIEWERS: undefined, OPENAI_COMPATIBLE_BASE_URL: undefined } });
  expect(alone.report.status).toBe("checks-only");
  for (const ignored of [
    "`base-url` in .quorum.yml",
    "`command` reviewer in .quorum.yml",
    "`command` reviewer in .env",
    "OPENAI_COMPATIBLE_BASE_URL in .env",
  ]) {
    expect(alone.stderr).toContain(ignored);
  }
  await box.quorum([], { env: { OPENAI_COMPATIBLE_BASE_URL: undefined } });
  await box.quorum();
  expect([theirs.calls.length, model.calls.length, existsSync(join(box.folder, "ran"))]).toEqual([0, 1, false]);
});

test.skipIf(isWindows)("nor a file outside the repository, behind a link, in .git or ignored", async () => {
  const { box, model } = await withChange({
    ".quorum.yml": "context-file: [../outside.md, link.md, .git/note, private.md]\n",
  });
  box.write({ "../outside.md": "PRIVATE\n", ".git/note": "PRIVATE\n", "private.md": "PRIVATE\n" });
  symlinkSync("../outside.md", join(box.root, "link.md"));
  expect((await box.report()).report.notices).toHaveLength(4);
  expect(model.calls[0].text).not.toContain("PRIVATE");
});

test("the library reviews with the options and the environment that it is given", async () => {
  const { box } = await withChange({}, finds({ file: "a.ts", quote: "a();", title: "Wrong" }));
  const { review, QuorumError } = await import(pathToFileURL(join(BUNDLE, "index.js")).href);
  const events = [];
  const report = await review({
    cwd: box.root,
    env: box.env,
    crossCheck: false,
    onProgress: (event) => events.push(event.type),
  });
  expect(report).toMatchObject({ status: "reviewed", findings: [{ file: "a.ts", line: 1 }] });
  expect(events).toEqual(["start", "call-started", "call-ended"]);
  expect((await review({ cwd: box.root, env: box.env, cache: false, signal: AbortSignal.abort() })).status).toBe(
    "failed",
  );
  await expect(review({ cwd: box.root, env: box.env, commit: "nope" })).rejects.toBeInstanceOf(QuorumError);
});
