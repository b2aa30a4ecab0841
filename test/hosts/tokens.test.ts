import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findRepository } from "../../src/hosts/find-repository.ts";
import { sandbox } from "../support/fixtures.ts";
import { BUNDLE } from "../support/sandbox.ts";
import { serve } from "../support/scripted-model.ts";

/** A server that knows nothing, and keeps each request's address and token. */
async function listener() {
  const heard: string[] = [];
  const { url, close } = await serve(({ url, headers }, _, response) => {
    heard.push(`${url} ${headers.authorization}`);
    response.writeHead(404).end("{}");
  });
  onTestFinished(close);
  return { url, heard };
}

const TOKENS = { GITHUB_TOKEN: "dummy-github", GITEA_TOKEN: "dummy-gitea" };

test.each([
  ["git@github.com:a/b.git", "github", undefined],
  ["https://code.example.com/git/a/b.git", "gitea", undefined],
  ["ssh://git@code.example.com:2222/a/b.git", "gitea", undefined],
  ["git@other-name:a/b", "gitea", "gitea"],
])("the remote %s leads to %s, and only that host's token goes along", async (url, id, setting) => {
  const box = sandbox();
  box.git("remote", "add", "origin", url);
  const env = { ...TOKENS, GITEA_URL: "https://code.example.com/git/" };
  expect(await findRepository(box, env, setting)).toMatchObject({
    host: { id },
    repository: "a/b",
    token: `dummy-${id}`,
  });
});

test("neither a remote nor a repository's file names the server that gets a token", async () => {
  const [named, other] = [await listener(), await listener()];
  const box = sandbox({ ".env": `GITEA_URL=${other.url}\n`, ".quorum.yml": `host: gitea\ngitea-url: ${other.url}\n` });
  box.git("remote", "add", "origin", `${other.url}/a/b.git`);
  for (const flags of [[], ["--host", "gitea"]]) {
    expect(await box.quorum(["--pr", "1", ...flags], { env: TOKENS })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("set GITEA_URL"),
    });
  }
  await box.quorum(["--pr", "1"], { env: { GITHUB_TOKEN: "dummy-github", GITEA_URL: named.url } });
  await box.quorum(["--pr", "1"], { env: { ...TOKENS, GITEA_URL: named.url } });
  expect(named.heard).toEqual(["/api/v1/repos/a/b/pulls/1 undefined", "/api/v1/repos/a/b/pulls/1 token dummy-gitea"]);
  expect(other.heard).toEqual([]);
});

test.each([
  ["a push", { after: "a".repeat(40) }, { GITHUB_EVENT_NAME: "push" }],
  ["`host: github`", { number: 1, pull_request: {} }, { GITHUB_EVENT_NAME: "pull_request", INPUT_HOST: "github" }],
])("in a job of Gitea's, %s sends nothing to GitHub's address", async (_, event, more) => {
  const github = await listener();
  const box = sandbox({ "event.json": JSON.stringify(event) });
  const env = {
    ...{ GITHUB_ACTIONS: "true", GITEA_ACTIONS: "true", GITHUB_API_URL: github.url, GITHUB_REPOSITORY: "a/b" },
    ...{ GITHUB_SERVER_URL: github.url, GITHUB_EVENT_PATH: join(box.root, "event.json") },
    ...{ "INPUT_GITHUB-TOKEN": "dummy-job", ...more },
  };
  const { code, stdout } = await box.run(process.execPath, [join(BUNDLE, "action.js")], { env });
  expect([code, stdout, github.heard]).toEqual([1, expect.stringContaining("never talks to GitHub"), []]);
});
