import { expect, test } from "vitest";
import { GATED, OFF_BY_ONE, shop } from "../../flows/pull-request/shop.ts";
import type { Json } from "../../support/github/route.ts";
import { finds } from "../../support/scripted-model.ts";

/** Changes what the stand-in answers on one route. */
function thinOut(github, route: string, thin: (answer: Json) => unknown) {
  const entry = github.routes.find((entry) => entry.route === route);
  const { handle } = entry;
  entry.handle = async (request) => thin(await handle(request));
}

test.each(["head", "merge"] as const)(
  "from the %s, it needs no optional endpoint, and `origin` may be a folder",
  async (checkout) => {
    const { box, github, pull } = await shop();
    box.git("switch", "-q", "main");
    box.commit({ "later.txt": "main moves on\n" });
    pull.push();
    github.accounts["dummy-token"] = github.workflow;
    github.breakNext(/graphql|compare|\/user$/, { status: 404, message: "Not Found" }, Number.POSITIVE_INFINITY);
    const env = { GITHUB_SERVER_URL: undefined, GITHUB_GRAPHQL_URL: undefined };
    for (const _ of [1, 2]) {
      const job = pull.job({ checkout, env, inputs: { "github-token": "dummy-token", lens: "code" } });
      job.git("remote", "set-url", "origin", github.bare);
      expect((await job.start()).outputs).toMatchObject({ status: "reviewed", "diff-line-count": "2" });
    }
    expect([github.comments.length, github.reviewComments.length]).toEqual([1, 1]);
  },
);

test("a thumbs-down is seen though comments carry no totals of reactions", async () => {
  const { github, pull } = await shop();
  await pull.run();
  thinOut(github, "GET /repo/pulls/:number/comments", (all) => all.map(({ reactions: _, ...comment }) => comment));
  github.reviewComments[0].thumbsDown.push("maintainer");
  expect((await pull.run(GATED)).code).toBe(0);
});

test("a newer head is seen though the answer tells nothing else", async () => {
  const { box, model, github, pull } = await shop({ script: finds(OFF_BY_ONE) });
  const late = pull.job();
  box.commit();
  pull.push();
  thinOut(github, "GET /repo/pulls/:number", ({ head }) => ({ head, base: { ref: "main" } }));
  await late.start();
  expect([model.calls, github.comments, github.reviews]).toEqual([[], [], []]);
});
