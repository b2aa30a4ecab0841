import { expect, test } from "vitest";
import { parse } from "yaml";
import { sandbox } from "../support/fixtures.ts";

const FILE = ".github/workflows/code-review.yml";

test.each([["init"], ["--init"]])("%s writes the workflow for the keys found, from any folder", async (command) => {
  const box = sandbox({ "src/a.js": "", ".env": "GEMINI_API_KEY=dummy-gemini\nOPENAI_API_KEY=the-application's\n" });
  const { code, stdout } = await box.quorum([command], { cwd: "src", env: { ANTHROPIC_API_KEY: "dummy-anthropic" } });
  const { concurrency, jobs } = parse(box.read(FILE));

  expect(code).toBe(0);
  expect(stdout).toContain("ANTHROPIC_API_KEY and GEMINI_API_KEY");
  expect(concurrency["cancel-in-progress"]).toBe(true);
  expect(jobs.review.permissions).toEqual({ contents: "read", "pull-requests": "write" });
  expect(jobs.review.steps.at(-1).env).toEqual({
    ANTHROPIC_API_KEY: "${{ secrets.ANTHROPIC_API_KEY }}",
    GEMINI_API_KEY: "${{ secrets.GEMINI_API_KEY }}",
  });
});

test("never overwrites a workflow unasked", async () => {
  const box = sandbox({ [FILE]: "name: Mine\n" });
  expect(await box.quorum(["init"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(box.read(FILE)).toBe("name: Mine\n");
  expect((await box.quorum(["init", "--force"])).code).toBe(0);
  expect(await box.quorum(["init"])).toMatchObject({ code: 0, stdout: `${FILE} is up to date.\n` });
});

test("--push writes the matrix workflow for the branch", async () => {
  const box = sandbox({});
  box.git("switch", "-q", "-c", "trunk");
  await box.quorum(["init", "--push"]);
  expect(parse(box.read(".github/workflows/commit-review.yml")).on.push.branches).toEqual(["trunk"]);
});

test("a file in the place of the folder gets a clear message", async () => {
  const { code, stderr } = await sandbox({ ".github": "" }).quorum(["init"]);
  expect(code).toBe(2);
  expect(stderr).toContain(`Cannot write ${FILE}`);
});
