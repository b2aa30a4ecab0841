import { expect, test } from "vitest";
import { addComment } from "../../support/github/comment-routes.ts";
import { finds } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, REWORDED, shop } from "./shop.ts";

const FORK = { user: { login: "stranger" }, head: { ref: "feature", repo: { full_name: "stranger/shop" } } };
const SHIFTED = { "src/cart.js": `// The cart.\n${cart(BAD_LINE)}` };

const resolve = ({ reviewComments }, login: string) => Object.assign(reviewComments[0], { resolvedBy: login });
const react = ({ reviewComments }, login: string) => reviewComments[0].thumbsDown.push(login);
function answer({ reviewComments, nextId }, login: string) {
  const [{ id, number }] = reviewComments;
  reviewComments.push({ id: nextId(), number, in_reply_to_id: id, user: { login }, body: "👎 Intended." });
}

test.each([
  ["resolving", resolve],
  ["a reaction", react],
  ["a reply", answer],
])("%s dismisses a finding only with write access, and it is never posted again", async (_, dismiss) => {
  const { model, github, pull, push } = await shop();
  Object.assign(github.pulls[0], FORK);
  await pull.run();
  model.script = finds(REWORDED);

  dismiss(github, "stranger");
  expect((await push(SHIFTED, GATED)).code).toBe(1);
  expect(pull.summary()).toContain("The dismissal of 1 finding does not count: it takes write access");

  dismiss(github, "maintainer");
  expect((await pull.run(GATED)).code).toBe(0);
  expect(pull.summary()).not.toContain("does not count");
  expect(github.reviews).toHaveLength(1);
});

test.each([
  ["a maintainer's reaction", {}, react, "maintainer", 1],
  ["a fork's author who resolves", FORK, resolve, "stranger", 1],
  ["anyone else who resolves", FORK, resolve, "maintainer", 0],
  ["the author of a branch in the repository", {}, react, "author", 0],
])("where GitHub does not tell who may write: %s", async (_, fields, dismiss, login, code) => {
  const { github, pull } = await shop();
  Object.assign(github.pulls[0], fields);
  await pull.run();
  github.breakNext(/permission$/, { status: 403, message: "Must have push access" }, Number.POSITIVE_INFINITY);
  dismiss(github, login);
  expect((await pull.run(GATED)).code).toBe(code);
  expect(pull.summary().includes("GitHub did not tell")).toBe(code === 1);
});

test("a finding without a thread is dismissed by the comment that the summary offers", async () => {
  const { model, github, pull, push } = await shop();
  github.breakNext(/^POST .*\/reviews$/, { status: 422, message: "Line could not be resolved" });
  await pull.run();
  const offered = /`(👎 \w+)`/.exec(pull.summary())?.[1];

  addComment(github, pull.number, "stranger", `${offered} Intended.`);
  addComment(github, pull.number, "maintainer", `Should we write ${offered}?`);
  expect((await pull.run(GATED)).code).toBe(1);

  const dismissal = addComment(github, pull.number, "maintainer", `${offered} Intended.`);
  model.script = finds(REWORDED);
  expect((await push(SHIFTED, GATED)).code).toBe(0);
  expect(github.reviews).toEqual([]);

  dismissal.body = "On second thoughts, no.";
  expect((await pull.run(GATED)).code).toBe(1);
});
