import { expect, test } from "vitest";
import { sandbox } from "../../support/fixtures.ts";

function onBranch() {
  const box = sandbox({ "a.ts": "a();\n" });
  box.env.QUORUM_REVIEWERS = "checks";
  box.git("switch", "-qc", "topic");
  const notices = async (...args: string[]) =>
    (await box.report(["--base", "main", ...args])).report.notices.join("\n");
  return { box, notices };
}

test("--base names the uncommitted work that it leaves out, also when the range is empty", async () => {
  const { box, notices } = onBranch();
  expect(await notices()).toBe("");
  box.write({ "a.ts": "b();\n", "new.ts": "c();\n" });
  expect((await box.quorum(["--base", "main"])).stdout).toMatch(/uncommitted changes to a\.ts,\s+new\.ts/);
  expect(await notices("new.ts")).toContain("changes to new.ts.");
  box.commit();
  box.write({ "a.ts": "d();\n" });
  expect(await notices()).toContain("changes to a.ts.");
  expect(await notices("--head", "main")).toBe("");
});

test.each(["origin", "upstream"])("--base says that main is behind %s, and what that adds", async (remote) => {
  const { box, notices } = onBranch();
  box.git("remote", "add", remote, box.root);
  box.git("update-ref", `refs/remotes/${remote}/main`, box.commit({ "theirs.ts": "t();\n" }));
  if (remote === "upstream") box.git("branch", "--set-upstream-to=upstream/main", "main");
  box.commit({ "mine.ts": "m();\n" });
  expect(await notices()).toContain(`\`main\` is 1 commit behind ${remote}/main, so this review includes 1 commit`);
  box.git("branch", "-f", "main", `${remote}/main`);
  expect(await notices()).toBe("");
});
