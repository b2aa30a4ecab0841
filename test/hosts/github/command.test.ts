import { expect, test } from "vitest";
import { findRepository } from "../../../src/hosts/find-repository.ts";
import { shop } from "../../flows/pull-request/shop.ts";
import { sandbox } from "../../support/fixtures.ts";
import { REPOSITORY, TOKEN } from "../../support/github/hub.ts";

/** A maintainer's clone, which has only `main`, with a token in `.env`. */
async function maintainer() {
  const all = await shop();
  const { box, github } = all;
  github.accounts.ghp_dummyPerson = { ...github.workflow, login: "maintainer" };
  box.git("clone", "-q", "--no-local", "--single-branch", github.bare, "../clone");
  box.git("-C", "../clone", "remote", "set-url", "origin", `${github.url}/${REPOSITORY}.git`);
  box.write({ "../clone/.env": "GITHUB_TOKEN=ghp_dummyPerson\n" });
  const options = { cwd: "../clone", env: { GITHUB_API_URL: github.env.GITHUB_API_URL } };
  return { ...all, options, quorum: (...args: string[]) => box.quorum(args, options) };
}

test("--pr prints the review and posts nothing", async () => {
  const { box, github, options } = await maintainer();
  const { code, report } = await box.report(["--pr", "1"], options);
  expect(code).toBe(1);
  expect(report).toMatchObject({ status: "reviewed", findings: [{ file: "src/cart.js", line: 3 }] });
  expect(github.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
});

test("--pr withholds what the user's own clone excludes, and counts it as unread", async () => {
  const { box, model, options } = await maintainer();
  box.write({ "../clone/.quorum.yml": "exclude: [src/cart.js]\n" });
  const { report } = await box.report(["--pr", "1"], options);
  expect(report.coverage.notReviewed).toContainEqual(expect.objectContaining({ file: "src/cart.js", byDesign: false }));
  expect(model.calls.map(({ text }) => text).join()).not.toContain("cart.js");
});

test("--pr --post posts once, and prints the open findings each time", async () => {
  const { github, quorum } = await maintainer();
  for (const _ of ["first", "again"]) {
    const { stdout, stderr } = await quorum("--pr", "#1", "--post");
    expect(stdout).toContain("The loop reads past the end");
    expect(stderr).toContain(`Posted: ${github.comments[0].html_url}`);
  }
  expect([github.comments.length, github.reviewComments.length]).toEqual([1, 1]);
});

test("--pr --dry-run sends and posts nothing", async () => {
  const { model, github, quorum } = await maintainer();
  expect((await quorum("--pr", "1", "--post", "--dry-run")).stdout).toContain("src/cart.js");
  expect([model.calls, github.comments]).toEqual([[], []]);
});

test("--pr names what is wrong", async () => {
  const { box, github, quorum } = await maintainer();
  const refusal = (message: string) => ({ code: 2, stderr: expect.stringContaining(message) });
  expect(await quorum("--pr", "next")).toMatchObject(refusal("`--pr 12`"));
  expect(await quorum("--pr", "99")).toMatchObject(refusal("pulls/99 (404"));
  github.accounts.ghp_dummyPerson.permissions = { contents: "read", "pull-requests": "read" };
  expect(await quorum("--pr", "1", "--post")).toMatchObject(refusal("`pull-requests: write`"));
  box.write({ "../clone/.env": null });
  expect(await quorum("--pr", "1", "--post")).toMatchObject(refusal("needs a token"));
});

test.each([
  ["https://github.com/example/shop.git"],
  ["https://user@github.com/example/shop/"],
  ["git@github.com:example/shop.git"],
  ["ssh://git@ssh.github.com:443/example/shop"],
])("finds the repository of the remote %s, and prefers upstream to a fork", async (url) => {
  const box = sandbox();
  box.git("remote", "add", "origin", "git@github.com:stranger/shop.git");
  box.git("remote", "add", "upstream", url);
  expect(await findRepository(box, box.env)).toMatchObject({ repository: "example/shop", remoteName: "upstream" });
});

test("a remote on another host is not taken for GitHub", async () => {
  const box = sandbox();
  box.git("remote", "add", "origin", "https://example.com/example/shop.git");
  await expect(findRepository(box, box.env)).rejects.toThrow("No remote of this repository leads to github.com");
});

test("in a job, standard output is the result alone, and no credential is printed", async () => {
  const { github, pull } = await shop();
  github.workflow.permissions = { contents: "read", "pull-requests": "read" };
  const { stdout, stderr } = await pull.run({ command: ["--format", "json"], env: { GITHUB_TOKEN: TOKEN } });
  expect(stdout + stderr).not.toContain(TOKEN);
  expect(JSON.parse(stdout).findings).toHaveLength(1);
  expect(stderr).toMatch(/^::error .*file=src\/cart.js,line=3/m);
});
