import { expect, test } from "vitest";
import { BAD_LINE, cart, numbered, shop } from "../../flows/pull-request/shop.ts";
import { snapshot } from "../../support/github/fixtures.ts";

test.each([
  ["the head", { checkout: "head" }],
  ["the merge commit, without credentials", { checkout: "merge", persistCredentials: false }],
  ["the base, under pull_request_target", { checkout: "base", eventName: "pull_request_target" }],
  ["a partial clone", { checkout: "merge", fetchFlags: ["--filter=blob:none"], persistCredentials: false }],
] as const)(
  "reviews from the merge base with a depth-1 checkout of %s, and leaves it as it was",
  async (_, options) => {
    const { box, model, github, pull } = await shop({ impact: true });
    box.commit({ "notes.txt": "second commit\n" });
    box.git("switch", "-q", "main");
    box.commit({ "later.js": "export const onlyOnMain = 1;\n" });
    pull.push();
    const job = pull.job(options);
    const before = snapshot(job.workspace);

    expect((await job.start()).outputs.status).toBe("reviewed");
    expect(github.reviewComments).toHaveLength(1);
    expect(model.calls[0].text).toContain("second commit");
    expect(model.calls[0].text).not.toContain("onlyOnMain");
    expect(snapshot(job.workspace)).toEqual(before);
  },
);

test("works without a checkout, and honours exclude-paths", async () => {
  const { box, model, github, pull } = await shop({ head: { "src/cart.js": cart(BAD_LINE), "old/a.js": numbered(1) } });
  const { outputs } = await pull.run({ env: { GITHUB_WORKSPACE: box.home }, inputs: { "exclude-paths": ":!old" } });
  expect(outputs.status).toBe("reviewed");
  expect(model.calls[0].text).not.toContain("value1");
  expect(github.reviewComments).toHaveLength(1);
});

test("finds the merge base with git when GitHub will not compare", async () => {
  const { box, github, pull } = await shop();
  box.git("switch", "-q", "main");
  box.commit({ "later.js": "export const onlyOnMain = 1;\n" });
  pull.push();
  github.breakNext(/compare/, { status: 404, message: "Not Found" });
  expect((await pull.run()).outputs).toMatchObject({ status: "reviewed", "diff-line-count": "2" });
});
