import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { sandbox } from "../../support/fixtures.ts";
import { BUG, COMMIT, callHook, FIXED, faultyWork, idIn, SECRET } from "./agent.ts";

test("git stops a person's faulty commit, also one of named paths, and makes the mended one", async () => {
  const { box } = await faultyWork(undefined, { "total.ts": "export {};\n" });
  await box.quorum(["setup", "git"]);
  const blocked = await box.run("git", ["commit", "-m", "Add", "total.ts"]);
  expect([blocked.code, blocked.stderr]).toEqual([1, expect.stringContaining(BUG.title)]);
  box.write({ "total.ts": FIXED });
  const passed = await box.run("git", ["commit", "-am", "Add"]);
  expect([passed.code, passed.stderr]).toEqual([0, expect.stringContaining("Reviewed by")]);
});

test("a person dismisses a false alarm as the hook says, and another secret is still stopped", async () => {
  const { box } = await faultyWork(() => undefined);
  box.write({ "total.ts": SECRET });
  await box.quorum(["setup", "git"]);
  const commit = () => box.run("sh", ["-c", COMMIT]);
  const { stderr } = await commit();
  await box.run("sh", [
    "-c",
    stderr
      .trim()
      .split("\n")
      .at(-1)
      ?.replace(" ID ", ` ${idIn(stderr)} `) ?? "",
  ]);
  box.write({ "total.ts": SECRET.replace("k3J", "m4K") });
  expect((await commit()).code).toBe(1);
  box.write({ "total.ts": SECRET });
  expect(await commit()).toMatchObject({ code: 0, stderr: expect.stringContaining("Dismissed: total.ts:1") });
});

test("a commit that an agent's gate let through is not reviewed again by git's", async () => {
  const { box, model } = await faultyWork();
  await box.quorum(["setup", "git"]);
  await callHook(box, COMMIT, { env: { QUORUM_MAX_REVIEWS: "0" } });
  model.calls.length = 0;
  expect((await box.run("sh", ["-c", COMMIT])).code).toBe(0);
  expect(model.calls).toEqual([]);
});

test("setup follows core.hooksPath and keeps the hook that is there; teardown restores it", async () => {
  const { box } = await faultyWork();
  const script = "#!/usr/bin/env bash\necho mine >&2\nexit 0";
  box.write({ "tools/pre-commit": script });
  box.git("config", "core.hooksPath", "tools");
  expect((await box.quorum(["setup", "git"])).stderr).toContain("not executable");
  chmodSync(join(box.root, "tools/pre-commit"), 0o755);
  await box.quorum(["setup", "git"]);
  expect((await box.quorum(["setup", "git"])).stdout).toContain("already");
  expect((await box.run("sh", ["-c", COMMIT])).code).toBe(1);
  box.write({ "total.ts": FIXED });
  expect((await box.run("sh", ["-c", COMMIT])).stderr).toMatch(/Reviewed by[\s\S]*mine/);
  await box.quorum(["teardown", "git"]);
  expect(box.read("tools/pre-commit")).toBe(script);
});

test("a hook that setup made goes away, husky's script is used, and one in another language is left alone", async () => {
  const box = sandbox();
  await box.quorum(["setup", "git"]);
  await box.quorum(["teardown", "git"]);
  expect(existsSync(join(box.root, ".git/hooks/pre-commit"))).toBe(false);

  box.git("config", "core.hooksPath", ".husky/_");
  box.write({ ".husky/pre-commit": "npm test\n" });
  await box.quorum(["setup", "git"]);
  expect(box.read(".husky/pre-commit")).toMatch(/hook git[\s\S]*npm test\n$/);
  box.write({ ".husky/pre-commit": "#!/usr/bin/env python3\n" });
  expect(await box.quorum(["setup", "git"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not a shell script"),
  });
});

test.each(["this git", "a git before 2.38"])(
  "of a merge, the resolution is reviewed and not the branch: %s",
  async (git) => {
    const { box, model } = await faultyWork(() => undefined);
    box.commit({ "price.ts": "export const price = 1;\n" });
    box.git("checkout", "-qb", "topic");
    box.commit({ "price.ts": "export const price = 2;\n", "branch.ts": "export const fromBranch = 1;\n" });
    box.git("checkout", "-q", "main");
    box.commit({ "price.ts": "export const price = 3;\n" });
    await box.run("git", ["merge", "topic"]);
    box.write({ "price.ts": "export const price = 23;\n" });
    if (git !== "this git") {
      const real = which.sync("git");
      box.write({ [join(box.bin, "git")]: null });
      box.write({ [join(box.bin, "git")]: `#!/bin/sh\n[ "$1" = merge-tree ] && exit 129\nexec "${real}" "$@"\n` });
      chmodSync(join(box.bin, "git"), 0o755);
    }
    await callHook(box, "git commit -a --no-edit");
    expect(model.calls[0].text).toContain("price = 23");
    expect(model.calls[0].text).not.toContain("fromBranch");
    expect(box.git("ls-files", "--unmerged")).toContain("price.ts");
  },
);
