import { expect, test } from "vitest";
import { finds } from "../../support/scripted-model.ts";
import { BUG, openShop } from "./shop.ts";

type Shop = Awaited<ReturnType<typeof openShop>>;

const counts = ({ tracker, fixBranches, github }: Shop) =>
  [tracker.issues, fixBranches(), github.pulls].map((all) => all.length);

/** Kills the action as it sends this request, which GitHub then refuses or serves. */
async function dieAt({ github, prepare }: Shop, request: RegExp, isServed: boolean) {
  const running = prepare().start();
  const kill = () => running.child.kill("SIGKILL");
  const route = github.routes.find(({ route }) => request.test(route));
  const { handle } = route;
  route.handle = (received) => {
    kill();
    route.handle = handle;
    return isServed ? handle(received) : {};
  };
  expect((await running).code).not.toBe(0);
}

test("a second run finds the issue and the pull request, and writes nothing", async () => {
  const shop = await openShop();
  shop.commitBug();
  const first = await shop.push();
  shop.github.requests.length = 0;
  shop.github.pulls[0].state = "closed";
  expect((await shop.push()).outputs).toEqual(first.outputs);
  expect(shop.github.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
  expect(counts(shop)).toEqual([1, 1, 1]);
});

test("dying after the label, after the issue and after the branch still ends with one of each", async () => {
  const shop = await openShop();
  shop.commitBug();
  await dieAt(shop, /^POST \/repo\/labels$/, true);
  expect(counts(shop)).toEqual([0, 0, 0]);
  await dieAt(shop, /^POST \/repo\/issues$/, true);
  expect(counts(shop)).toEqual([1, 0, 0]);
  await dieAt(shop, /^POST \/repo\/pulls$/, false);
  expect(counts(shop)).toEqual([1, 1, 0]);

  // The models may answer differently this time, and the branch must hold what the pull request says.
  shop.model.script = finds({ ...BUG, fix: "  for (const price of prices) sum += price;" });
  await shop.push();
  expect(counts(shop)).toEqual([1, 1, 1]);
  expect(shop.github.git("show", `${shop.fixBranches()[0]}:cart.js`)).toContain("const price of prices");
});

test("an answer that is lost on the way repeats no write", async () => {
  const shop = await openShop();
  shop.commitBug();
  shop.github.breakNext(/^POST .*\/issues$/, "502-after");
  shop.github.breakNext(/^POST .*\/pulls$/, "lost");
  const { outputs } = await shop.push();
  expect(counts(shop)).toEqual([1, 1, 1]);
  expect(outputs["fix-pr-url"]).toBe(shop.github.pulls[0].html_url);
});

test.each([
  ["added to", []],
  ["amended", ["--amend"]],
])("a branch that a person has %s is never overwritten", async (_, flags) => {
  const shop = await openShop();
  const { box, github, tracker } = shop;
  shop.commitBug();
  tracker.actionsMayOpenPulls = false;
  await shop.push();
  const [branch] = shop.fixBranches();
  box.git("fetch", "-q", "origin");
  box.git("switch", "-q", branch);
  box.write({ "cart.test.js": "// More tests.\n" });
  box.git("commit", "-q", "-a", "--reuse-message=HEAD", ...flags);
  box.git("push", "-q", "--force", "origin", branch);
  box.git("switch", "-q", "main");

  tracker.actionsMayOpenPulls = true;
  const { code, stdout } = await shop.push();
  expect([code, github.git("rev-parse", branch)]).toEqual([0, box.git("rev-parse", branch)]);
  expect(stdout).toContain("holds work that is not Quorum's");
});
