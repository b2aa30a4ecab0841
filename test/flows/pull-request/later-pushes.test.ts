import { expect, test } from "vitest";
import { addComment } from "../../support/github/comment-routes.ts";
import { finds, sendJson } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, OFF_BY_ONE, REWORDED, shop } from "./shop.ts";

const HEADER = "// The cart.\n// Prices are in cents.\n\n";
const FIXED = { "src/cart.js": `${HEADER}${cart(GOOD_LINE)}` };

test("five pushes give one summary and one comment, and fail-on stays red until the fix", async () => {
  const { box, model, github, pull, push } = await shop();
  github.workflow.permissions.contents = "write";
  expect((await pull.run(GATED)).code).toBe(1);

  model.script = finds();
  const unrelated = await push({ "src/tax.js": "export const taxRate = 0.2;\n" }, GATED);
  expect(unrelated.code).toBe(1);
  expect(unrelated.sent).toContain("taxRate");
  expect(unrelated.sent).not.toContain("items.length");

  model.script = finds(REWORDED);
  const shifted = await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED);
  expect(shifted.code).toBe(1);
  expect(shifted.sent).not.toContain("taxRate");
  expect(pull.summary()).toContain("src/cart.js:6");

  box.git("switch", "-q", "main");
  box.commit({ "later.txt": "main moves on\n" });
  box.git("switch", "-q", "feature");
  box.git("rebase", "-q", "main");
  pull.push();
  github.git("gc", "-q", "--prune=now");
  expect(await push({}, GATED)).toMatchObject({ code: 1, sent: "" });

  model.script = finds();
  expect((await push(FIXED, GATED)).code).toBe(0);
  expect(pull.summaries()).toHaveLength(1);
  expect(github.reviews).toHaveLength(1);
  expect(pull.inline()).toEqual([expect.stringMatching(/^✅ \*\*Fixed\*\* in \w{7}\.\n\n> \[!CAUTION\]/)]);
  expect(github.reviewComments[0].resolvedBy).toBe("github-actions[bot]");
  expect(pull.summary()).toContain("**No findings.** Earlier findings: 1 fixed.");
});

test("a re-run of the same head calls no model and writes nothing", async () => {
  const { model, github, pull } = await shop();
  await pull.run(GATED);
  model.calls.length = github.requests.length = 0;
  expect((await pull.run(GATED)).code).toBe(1);
  expect(model.calls).toEqual([]);
  expect(github.requests.filter((request) => !/^GET|graphql$/.test(request))).toEqual([]);
});

test("neither a model's silence on unchanged code nor its failure is a fix", async () => {
  const { model, pull, push } = await shop();
  await pull.run();

  model.script = finds();
  expect((await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED)).code).toBe(1);
  model.script = finds({ ...REWORDED, severity: "info" });
  expect((await push({ "src/cart.js": `${cart(BAD_LINE)}// End.\n` }, GATED)).code).toBe(1);

  model.script = () => sendJson(401, { error: { message: "Key expired" } });
  expect((await push(FIXED)).outputs).toMatchObject({ status: "failed", "critical-count": "1" });
  expect(pull.summary()).toContain("Still open from earlier reviews: 1 finding.");

  model.script = finds();
  expect((await pull.run(GATED)).code).toBe(0);
  expect(pull.inline()).toEqual([expect.stringContaining("**Fixed**")]);
});

test("a guard beside the quoted line is a fix, and taking it out opens the same thread again", async () => {
  const { model, github, pull, push } = await shop();
  await pull.run();
  model.script = finds();
  const guarded = cart(`${BAD_LINE}\n    if (i === items.length) break;`);
  expect((await push({ "src/cart.js": guarded }, GATED)).code).toBe(0);
  expect(github.reviewComments[0].resolvedBy).toBeNull();

  // The token may not resolve threads, so a person tidies up. That is no dismissal.
  github.reviewComments[0].resolvedBy = "author";
  model.script = finds(OFF_BY_ONE);
  expect((await push({ "src/cart.js": cart(BAD_LINE) }, GATED)).code).toBe(1);
  expect((await pull.run(GATED)).code).toBe(1);
  expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed")]);
});

test("a finding follows its file through a rename, and ends with the file's deletion", async () => {
  const { model, pull, push } = await shop();
  await pull.run();
  model.script = finds({ ...REWORDED, file: "src/basket.js" });
  expect((await push({ "src/cart.js": null, "src/basket.js": cart(BAD_LINE) }, GATED)).code).toBe(1);
  expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed")]);
  expect(pull.summary()).toContain("src/basket.js:3");

  model.script = finds();
  expect((await push({ "src/basket.js": null }, GATED)).code).toBe(0);
});

test("the same mistake in a second place gets a comment of its own", async () => {
  const { model, github, pull, push } = await shop();
  await pull.run();
  model.script = finds({ ...OFF_BY_ONE, line: 11 });
  const { outputs } = await push({ "src/cart.js": `${cart(BAD_LINE)}\n${cart(BAD_LINE).replace("total", "weight")}` });
  expect(github.reviewComments.map(({ line }) => line)).toEqual([3, 11]);
  expect(outputs["critical-count"]).toBe("2");
});

test.each([
  ["resolved", (comment) => Object.assign(comment, { resolvedBy: "author" }) && []],
  ["given a thumbs-down", (comment) => Object.assign(comment, { thumbsDown: ["author"] }) && []],
  [
    "answered with a thumbs-down",
    ({ id, number }) => [{ id: 1, number, in_reply_to_id: id, user: { login: "author" }, body: "👎 Intended." }],
  ],
])("a thread that a person %s stays quiet", async (_, answer) => {
  const { model, github, pull, push } = await shop();
  await pull.run();
  github.reviewComments.push(...answer(github.reviewComments[0]));
  model.script = finds(REWORDED);
  expect((await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED)).code).toBe(0);
  expect(github.reviews).toHaveLength(1);
  expect(pull.summary()).toContain("1 dismissed");
});

test("unresolving a thread opens its finding again", async () => {
  const { github, pull } = await shop();
  await pull.run();
  github.reviewComments[0].resolvedBy = "author";
  expect((await pull.run(GATED)).code).toBe(0);
  github.reviewComments[0].resolvedBy = null;
  expect((await pull.run(GATED)).code).toBe(1);
});

test("a run whose head is replaced posts nothing, before or during the review", async () => {
  const { box, model, github, pull } = await shop();
  const late = pull.job();
  model.script = (call) => {
    box.commit();
    pull.push();
    return finds(OFF_BY_ONE)(call);
  };
  expect((await pull.run()).stdout).toContain("has moved on");
  model.calls.length = 0;
  expect(await late.start()).toMatchObject({ code: 0, outputs: { status: "skipped" } });
  expect([model.calls, github.comments, github.reviews]).toEqual([[], [], []]);
});

test("finds its summary on a later page, and somebody else's copy counts for nothing", async () => {
  const { model, github, pull } = await shop({ script: finds() });
  for (let count = 0; count < 130; count++) addComment(github, pull.number, "author", "Bump.");
  await pull.run();
  await pull.run();
  expect(pull.summaries()).toHaveLength(1);

  const copy = Object.assign(pull.summaries()[0], { user: { login: "author" } });
  const { body } = copy;
  addComment(github, pull.number, github.workflow.login, `Another workflow quotes a title:\n${body}`);
  model.script = finds(OFF_BY_ONE);
  expect((await pull.run(GATED)).code).toBe(1);
  expect(copy.body).toBe(body);
  expect(pull.summaries()).toHaveLength(2);
});

test("with its summary deleted, it reviews afresh and still repeats no comment", async () => {
  const { model, github, pull } = await shop();
  await pull.run();
  github.comments.length = 0;
  model.script = finds(REWORDED);
  expect((await pull.run(GATED)).code).toBe(1);
  expect([github.comments.length, github.reviewComments.length]).toEqual([1, 1]);
});
