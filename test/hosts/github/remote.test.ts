import { describe, expect, test } from "vitest";
import { git } from "../../../src/git/git.ts";
import { openRepository } from "../../../src/git/repository.ts";
import { connectGitHub } from "../../../src/hosts/github/client.ts";
import { ALL_HISTORY, withRemote } from "../../../src/hosts/remote.ts";
import { sandbox } from "../../support/fixtures.ts";
import { snapshot, standInGitHub } from "../../support/github/fixtures.ts";
import { TOKEN } from "../../support/github/hub.ts";
import { prepareJob } from "../../support/github/run-action.ts";

async function checkoutOf(options) {
  const box = sandbox({ "a.txt": "one\n" });
  const commits = [box.git("rev-parse", "HEAD"), box.commit({ "a.txt": "two\n" }), box.commit({ "a.txt": "three\n" })];
  const github = await standInGitHub(box);
  const { workspace } = prepareJob(github, { eventName: "push", event: {}, sha: commits[2], ...options });
  const site = connectGitHub(github.env, TOKEN);
  return { github, commits, workspace, site, checkout: await openRepository(workspace, box.env) };
}

describe.each([
  ["that keeps the token", {}],
  ["without credentials", { persistCredentials: false }],
  ["that is a partial clone", { persistCredentials: false, depth: 0, fetchFlags: ["--filter=blob:none"] }],
])("a checkout %s", (_, options) => {
  test("gets the commits that it lacks, and stays as it was", async () => {
    const { checkout, site, commits, workspace } = await checkoutOf(options);
    const before = snapshot(workspace);
    await withRemote(checkout, site, async ({ repo, fetch }) => {
      await fetch([commits[0]]);
      expect(await git(repo, ["show", `${commits[0]}:a.txt`])).toBe("one");
      await fetch([commits[2]], ALL_HISTORY);
      expect(await git(repo, ["rev-list", "--count", commits[2]])).toBe("3");
    });
    expect(snapshot(workspace)).toEqual(before);
  });
});

test("a fetch without the permission names it, and not the token", async () => {
  const { checkout, site, commits, github } = await checkoutOf({});
  github.workflow.permissions = {};
  const error = await withRemote(checkout, site, ({ fetch }) => fetch([commits[0]])).catch((error) => error);
  expect(error.message).toContain("`contents: read`");
  expect(error.message).not.toContain(TOKEN);
});
