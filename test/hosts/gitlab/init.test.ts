import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitLabJob, readPipeline, withJob } from "../../../src/doors/cli/init/gitlab-job.ts";
import { sandbox } from "../../support/fixtures.ts";

const [MERGE_REQUESTS, BRANCHES] = ["merge_request_event", "CI_OPEN_MERGE_REQUESTS"];
const IF_MERGE_REQUEST = '- if: $CI_PIPELINE_SOURCE == "merge_request_event"';

test.each([
  ["only a comment", "# Nothing yet", "test", MERGE_REQUESTS],
  [
    "merge request pipelines",
    `workflow:\n  rules:\n    ${IF_MERGE_REQUEST}\nunit:\n  script: a\n`,
    "test",
    MERGE_REQUESTS,
  ],
  [
    "them turned off",
    `workflow:\n  rules:\n    ${IF_MERGE_REQUEST}\n      when: never\nunit:\n  script: a\n`,
    "test",
    BRANCHES,
  ],
  ["own stages, a BOM and CRLF", "\ufeffstages: [.pre, build]\r\nunit:\r\n  script: a", "build", BRANCHES],
  [
    "anchors and references",
    ".a: &a\n  script: a\nunit:\n  <<: *a\n  rules: !reference [.a, rules]\n",
    "test",
    BRANCHES,
  ],
  [
    "a header",
    "spec:\n  inputs:\n    x:\n---\nunit:\n  only: [merge_requests]\n  script: |+\n    a\n",
    "test",
    MERGE_REQUESTS,
  ],
])("a file with %s gets a job that fits it, and keeps every byte", (_, text, stage, rule) => {
  const whole = withJob(text, gitLabJob(readPipeline(text), "copy", { keys: [] }));
  expect(whole.slice(0, text.length)).toBe(text);
  expect(readPipeline(whole)).toEqual({
    ...readPipeline(text),
    quorum: expect.objectContaining({ stage, rules: [{ if: expect.stringContaining(rule) }] }),
  });
  expect(/[^\r]\n/.test(whole)).toBe(!text.includes("\r\n"));
});

test("init adds a job that runs a committed copy, names the token, and leaves alone what it cannot add to", async () => {
  const box = sandbox({ ".gitlab-ci.yml": "# Ours.\nunit:\n  script: make\n" });
  box.git("remote", "add", "origin", "git@gitlab.com:acme/web/shop.git");
  const { stdout } = await box.quorum(["init"], { env: { OPENAI_API_KEY: "dummy-key" } });
  expect(stdout).toMatch(/Added the job.*scope `api`.*GITLAB_TOKEN.*not protected.*OPENAI_API_KEY/s);
  const written = box.read(".gitlab-ci.yml");
  const [command] = readPipeline(written).quorum.script;
  expect(written).toMatch(/^# Ours.\nunit:\n {2}script: make\n\nquorum:/);
  expect(existsSync(join(box.root, ".github"))).toBe(false);
  expect((await box.run("sh", ["-c", `${command} --version`])).stdout).toMatch(/^\d+\.\d+/);

  for (const [text, args, code] of [
    [written, ["--force"], 0],
    ["unit: [", [], 2],
    ["{ unit: { script: make } }\n", [], 2],
    ["", ["--uses", "acme/quorum@v1"], 2],
  ]) {
    box.write({ ".gitlab-ci.yml": text });
    expect([(await box.quorum(["init", ...args])).code, box.read(".gitlab-ci.yml")]).toEqual([code, text]);
  }
});
