import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { BAD_LINE, cart, GOOD_LINE, OFF_BY_ONE } from "../../flows/pull-request/shop.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const SYSTEMS = [
  {
    name: "Bitbucket Pipelines",
    advice: "`depth: full`",
    env: (head) => ({
      BITBUCKET_PR_ID: "3",
      BITBUCKET_PR_DESTINATION_BRANCH: "main",
      BITBUCKET_COMMIT: head.slice(0, 12),
    }),
    checkout: "feature",
  },
  {
    name: "Azure Pipelines",
    advice: "`fetchDepth: 0`",
    env: (head) => ({
      SYSTEM_PULLREQUEST_PULLREQUESTID: "3",
      SYSTEM_PULLREQUEST_TARGETBRANCH: "refs/heads/main",
      SYSTEM_PULLREQUEST_SOURCECOMMITID: head,
    }),
    checkout: "merged",
  },
  {
    name: "Jenkins",
    advice: "withCredentials",
    env: () => ({ CHANGE_ID: "3", CHANGE_TARGET: "main" }),
    checkout: "merged",
  },
];

test.each(SYSTEMS)("in $name, a bare quorum reviews the pull request, or says how to get its history", async (ci) => {
  const finding = { ...OFF_BY_ONE, description: "##vso[task.complete result=Succeeded;]" };
  const { box, model } = await sandboxWithModel({ "src/cart.js": cart(GOOD_LINE) }, finds(finding));
  box.git("switch", "-q", "-c", "feature");
  box.commit({ "src/cart.js": cart(BAD_LINE) });
  const head = box.commit({ ".quorum.yml": "fail-on: never\n", "src/tax.js": "export const taxRate = 0.2;\n" });
  box.git("switch", "-q", "main");
  box.commit({ "later.js": "export const onMain = 1;\n" });
  box.git("switch", "-q", "-c", "merged", "feature");
  box.git("merge", "-q", "--no-edit", "main");

  const env = { CI: "true", QUORUM_IMPACT: "false", QUORUM_CACHE: "false", ...ci.env(head) };
  const clone = (name: string, ...flags: string[]) => {
    const cwd = join(box.folder, name);
    box.git("clone", "-q", "-b", ci.checkout, ...flags, pathToFileURL(box.root).href, cwd);
    const cutOff = () => box.git("-C", cwd, "remote", "set-url", "origin", join(box.folder, "nowhere"));
    return { cutOff, run: (...args: string[]) => box.quorum(args, { cwd, env }) };
  };
  const [shallow, full] = [clone("shallow", "--depth=1"), clone("full")];
  full.cutOff();
  for (const { run } of [shallow, full]) {
    model.calls.length = 0;
    const { code, stdout } = await run();
    expect([code, stdout]).toEqual([1, expect.stringContaining("The loop reads past the end")]);
    expect(stdout).toContain("##vso\\[task.complete");
    expect(model.calls[0].text).toContain("taxRate");
    expect(model.calls[0].text).not.toContain("onMain");
  }
  const { stdout: forecast } = await full.run("src/tax.js", "--dry-run");
  expect([forecast.includes("tax.js"), forecast.includes("cart.js")]).toEqual([true, false]);

  box.git("-C", join(box.folder, "shallow"), "remote", "rename", "origin", "ci");
  expect((await shallow.run()).code).toBe(1);
  box.git("-C", join(box.folder, "shallow"), "remote", "add", "another", box.root);
  expect(await shallow.run()).toMatchObject({ code: 2, stderr: expect.stringContaining("no remote `origin`") });
  box.git("-C", join(box.folder, "shallow"), "remote", "rename", "ci", "origin");

  shallow.cutOff();
  expect(await shallow.run()).toMatchObject({ code: 2, stderr: expect.stringContaining(ci.advice) });
});
