import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/fixtures.ts";
import { isWindows } from "../support/sandbox.ts";

const USER_FILE = "../home/.config/quorum/config.yml";

test("sets, gets and unsets in the user's file, outside a repository too", async () => {
  const box = sandbox();
  const config = (...args: string[]) => box.quorum(["config", ...args], { cwd: box.home });
  expect(await config("set", "exclude", "*.snap", "docs/**")).toMatchObject({ code: 0, stderr: "" });
  expect((await config("get", "exclude")).stdout).toBe("*.snap\ndocs/**\n");
  expect((await config("unset", "exclude")).stdout).toContain("Removed exclude");
  expect((await config("unset", "exclude")).stdout).toContain("is not set");
  expect(box.read(USER_FILE)).toBe("version: 1\n");
});

test("shows where each value comes from, and no secret", async () => {
  const box = sandbox({ ".quorum.yml": "effort: high\n" });
  box.write({ [USER_FILE]: "min-votes: 2\n", "../home/.claude-code-reviewer.json": '{"maxReviews": 5}' });
  const env = { QUORUM_TIMEOUT: "30", GITHUB_TOKEN: "dummy-token" };
  const { stdout } = await box.quorum(["config", "show"], { env });
  expect(stdout).toMatch(/^effort +high +\.quorum\.yml$/m);
  expect(stdout).toMatch(/^timeout +30 +the environment$/m);
  expect(stdout).toMatch(/^min-votes +2 +.*config\.yml$/m);
  expect(stdout).toMatch(/^max-reviews +5 +.*\.claude-code-reviewer\.json \(at the gate only\)$/m);
  expect(stdout).toMatch(/^max-diff-lines +5000 +default \(gate: 1000, pull request: 4000\)$/m);
  expect(stdout + (await box.quorum(["config", "get", "github-token"], { env })).stdout).not.toContain("dummy-token");
});

test("takes claude-code-reviewer's keys", async () => {
  const box = sandbox();
  const settings = { adapter: "gemini", maxReviews: "3", onError: "deny", "codex.model": "x", prompt: "Be brief" };
  for (const [name, value] of Object.entries(settings)) await box.quorum(["config", "set", name, ...value.split(" ")]);
  await box.quorum(["config", "set", "codex.model", ""]);
  expect(box.read(USER_FILE)).toBe("version: 1\nadapter: gemini\nmax-reviews: 3\non-error: deny\nprompt: Be brief\n");
});

test("mends a project file with bad values one at a time, and keeps its comments", async () => {
  const box = sandbox({ ".quorum.yaml": "# Ours\r\neffort: huge\r\nmin_votes: many\r\n" });
  const first = await box.quorum(["config", "set", "effort", "low", "--project"]);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("`min-votes` cannot be") });
  expect(await box.quorum(["config", "unset", "min-votes", "--project"])).toMatchObject({ code: 0, stderr: "" });
  expect(box.read(".quorum.yaml")).toBe("# Ours\r\neffort: low\r\n");
});

test("says when something stronger hides the saved value", async () => {
  const { stderr } = await sandbox().quorum(["config", "set", "effort", "low"], { env: { QUORUM_EFFORT: "max" } });
  expect(stderr).toContain("effort is still max here, from the environment");
});

test.each([
  [["efort", "low"], "Did you mean `effort`?"],
  [["effort", "huge"], "Set it to min, low"],
  [["reviewers", "clade"], "claude"],
  [["github-token", "dummy"], "cannot be saved in a settings file"],
  [["reviewers", "command:./review", "--project"], "cannot name a program"],
  [["codex-cli-path", "./codex", "--project"], "cannot name a program"],
])("refuses to set %j", async (args, words) => {
  const box = sandbox();
  expect(await box.quorum(["config", "set", ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
  expect([USER_FILE, ".quorum.yml"].filter((file) => existsSync(join(box.root, file)))).toEqual([]);
});

test.skipIf(isWindows)("does not write through a repository's link", async () => {
  const box = sandbox();
  box.write({ "../home/other.yml": "a: 1\n" });
  symlinkSync(join(box.home, "other.yml"), join(box.root, ".quorum.yml"));
  expect((await box.quorum(["config", "set", "effort", "low", "--project"])).code).toBe(2);
  expect(box.read("../home/other.yml")).toBe("a: 1\n");
});

test("edits keep the file's header and the comments on entries that stay", async () => {
  const box = sandbox({
    ".quorum.yml": "# Ask the platform team\nfail-on: warning\nexclude:\n  - api # customer data\n  - old\n",
  });
  const edit = async (...args: string[]) => {
    await box.quorum(["config", ...args, "--project"]);
    return box.read(".quorum.yml");
  };
  await edit("unset", "fail-on");
  expect(await edit("set", "exclude", "api", "docs")).toBe(
    "# Ask the platform team\nexclude:\n  - api # customer data\n  - docs\n",
  );
  expect(await edit("unset", "exclude")).toBe("# Ask the platform team\n\nversion: 1\n");
});
