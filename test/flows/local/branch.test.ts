import { expect, test } from "vitest";
import { review } from "../../../src/index.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";

const FILES = { "a.py": "a = 1\n", "lib/b.py": "b = 1\n", "lib/c.py": "c = 1\n", ".gitignore": "ignored.py\n" };

test("--branch takes the branch's commits and its uncommitted work, and nothing of the default branch", async () => {
  const { box } = await sandboxWithModel(FILES);
  const reviewed = async (...args: string[]) => (await box.report(["--branch", ...args])).report.coverage.reviewed;
  // The local main is behind its remote, whose default branch has a name of its own.
  box.git("branch", "-m", "stable");
  box.git("switch", "-qc", "feature");
  box.git("update-ref", "refs/remotes/origin/stable", box.commit({ "theirs.py": "t = 1\n" }));
  box.commit({ "a.py": "a = 2\n" });
  expect((await box.quorum(["--branch"])).stderr).toContain("--branch --base REF");
  box.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable");

  const clean = await box.quorum();
  expect(clean.stdout).toMatch(/1 commit ahead of origin\/stable.*`quorum --branch`/);
  expect(clean.stdout + clean.stderr).not.toMatch(/Warning|Reviewers/);

  box.write({ "lib/b.py": "b = 2\n", "new.py": "n = 1\n" });
  expect(await reviewed()).toEqual(["a.py", "lib/b.py", "new.py"]);
  expect(await reviewed("lib")).toEqual(["lib/b.py"]);
  expect(await reviewed("--base", "stable")).toContain("theirs.py");
  expect((await review({ cwd: box.root, env: box.env, branch: true })).coverage.reviewed).toHaveLength(3);

  box.commit({ ".quorum.yml": "reviewers: [checks]\nfail-on: never\n" });
  expect((await box.report(["--branch"])).report.notices.join()).toContain("under the settings of its base");
});

test("--branch takes the commits that were made on the local default branch, and never pushed", async () => {
  const { box } = await sandboxWithModel(FILES);
  box.git("update-ref", "refs/remotes/origin/main", "HEAD");
  box.commit({ "a.py": "a = 2\n" });
  box.git("switch", "-qc", "feature");
  expect((await box.report(["--branch"])).report.coverage.reviewed).toEqual(["a.py"]);
});

test("--whole reviews files as they stand, and still skips what is generated", async () => {
  const { box, model } = await sandboxWithModel({ ...FILES, ".gitattributes": "lib/c.py linguist-generated\n" });
  box.write({ "a.py": "a = 2\n", "lib/new.py": "n = 1\n", "ignored.py": "i = 1\n" });
  expect((await box.report(["--whole", "."], { cwd: "lib" })).report.coverage).toMatchObject({
    reviewed: ["lib/b.py", "lib/new.py"],
    notReviewed: [{ file: "lib/c.py", byDesign: true }],
  });
  expect(model.calls[0].text).toContain("b = 1");
  expect((await review({ cwd: box.root, env: box.env, whole: ["lib/b.py"] })).coverage.reviewed).toEqual(["lib/b.py"]);

  for (const [args, words] of [
    [["--whole"], "needs a path"],
    [["--whole", "ignored.py"], "git ignores it"],
    [["--whole", "a.py", "--branch"], "different changes"],
  ] as const) {
    expect(await box.quorum([...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  }
});
