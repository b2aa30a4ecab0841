import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { sandbox } from "../support/fixtures.ts";

// A PATH that starts with the current folder searches as Windows always does.
test("a git that lies in the reviewed repository is never started", async () => {
  const box = sandbox({ git: "#!/bin/sh\n: > started\n" });
  chmodSync(join(box.root, "git"), 0o755);
  const repo = await openRepository(box.root, { ...box.env, PATH: `.${delimiter}${box.env.PATH}` });
  expect([repo.root, existsSync(join(box.root, "started"))]).toEqual([box.root, false]);
});
