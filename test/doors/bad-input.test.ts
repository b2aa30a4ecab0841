import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";

function expectRefusal({ code, stdout, stderr }, message: RegExp) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |unexpected/);
  expect([code, stdout]).toEqual([2, ""]);
}

test.each([
  [["--commit", "nope"], /Cannot find the revision `nope`.*git branch/],
  [["--commit", "--output=x"], /Cannot find the revision/],
  [["--base", "main..topic"], /use `--base REF --head REF`/],
  [["--staged", "--base", "main"], /--staged and --base name different changes/],
  [["--head", "main"], /--head needs --base/],
  [["--post"], /--post needs a pull request/],
  [["--effort", "heroic"], /`effort` cannot be "heroic".*min, low, medium/],
  [["--timeout", "soon"], /`timeout` cannot be "soon"/],
  [["--reviewer", "antropic"], /anthropic/],
  [["--stagd"], /Did you mean --staged/],
  [["docter"], /neither a command nor a path.*Did you mean `quorum doctor`/],
  [[".."], /outside this repository/],
  [["--prompt-file", "missing.md"], /Cannot find the file of `prompt-file: missing.md`/],
])("%j is refused with the next step", async (args, message) => {
  const { box, model } = await sandboxWithModel({ "a.txt": "a\n" });
  box.write({ "a.txt": "b\n" });
  expectRefusal(await box.quorum(args), message);
  expect(model.calls).toEqual([]);
});

test("a misspelt variable is named", async () => {
  const { box } = await sandboxWithModel({ "a.txt": "a\n" });
  const { report } = await box.report([], { env: { QUORUM_EFORT: "low" } });
  expect(report.notices).toEqual(["Ignored QUORUM_EFORT in the environment. Did you mean QUORUM_EFFORT?"]);
});

test("outside a repository", async () => {
  const { box } = await sandboxWithModel();
  expectRefusal(
    await box.quorum([], { cwd: box.home, env: { GIT_CEILING_DIRECTORIES: box.folder } }),
    /not a git repository.*git init/,
  );
});

test("a shallow clone is never mistaken for a first commit", async () => {
  const { box } = await sandboxWithModel({ "a.txt": "a\n" });
  box.commit({ "a.txt": "b\n" });
  box.git("clone", "-q", "--depth=1", pathToFileURL(box.root).href, "../shallow");
  for (const args of [
    ["--commit", "HEAD"],
    ["--base", "HEAD~1"],
  ]) {
    expectRefusal(await box.quorum(args, { cwd: "../shallow" }), /this clone is shallow.*fetch-depth: 0/);
  }
});

test("in a shallow clone of one branch, the fetch that is advised brings the base", async () => {
  const { box } = await sandboxWithModel({ "a.js": "a();\n" });
  box.git("switch", "-qc", "topic");
  box.commit({ "b.js": "b();\n" });
  box.commit({ "c.js": "c();\n" });
  box.git("clone", "-q", "--depth=1", pathToFileURL(box.root).href, "../shallow");
  const review = () => box.quorum(["--base", "origin/main", "-r", "checks"], { cwd: "../shallow" });
  const [, advised] = /`git (fetch[^`]*)`/.exec((await review()).stderr);
  box.git("-C", "../shallow", ...advised.split(" "));
  expect((await review()).code).toBe(0);
});
