import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { BAD_LINE, cart, GATED, GOOD_LINE, numbered, OFF_BY_ONE, shop } from "../../flows/pull-request/shop.ts";
import { addComment } from "../../support/github/comment-routes.ts";
import { FORK } from "../../support/github/driver.ts";
import { finds, reply } from "../../support/scripted-model.ts";

test("posts one review with a suggestion, and one summary that is also the job's", async () => {
  const { github, pull } = await shop();
  const result = await pull.run();

  expect(result.code).toBe(0);
  expect(github.reviews).toHaveLength(1);
  expect(github.reviewComments).toMatchObject([{ path: "src/cart.js", line: 3, side: "RIGHT" }]);
  await expect(`${pull.inline()[0]}\n`).toMatchFileSnapshot("golden/comment.md");
  expect(pull.summaries()).toHaveLength(1);
  expect(pull.summary()).toContain("**1 finding (1 critical).**");
  expect(pull.summary()).toContain(github.reviewComments[0].html_url);
  expect(result.summary.trim()).toBe(pull.summary());
  expect(result.outputs).toMatchObject({
    status: "reviewed",
    reviewed: "true",
    "critical-count": "1",
    "summary-url": pull.summaries()[0].html_url,
  });
});

test("a re-run of the same head calls no model and writes nothing", async () => {
  const { model, github, pull } = await shop();
  await pull.run(GATED);
  model.calls.length = github.requests.length = 0;
  expect((await pull.run(GATED)).code).toBe(1);
  expect(model.calls).toEqual([]);
  expect(github.requests.filter((request) => !/^GET|graphql$/.test(request))).toEqual([]);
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

test("a dismissal is seen behind a hundred other threads", async () => {
  const { github, pull } = await shop({ head: { "src/cart.js": cart(BAD_LINE), "values.js": numbered(1) } });
  for (let id = 1; id <= 120; id++) github.reviewComments.push({ id, number: pull.number, user: null, body: "Nit." });
  await pull.run({ inputs: { lens: "code", "cross-check": false } });
  github.reviewComments[120].resolvedBy = "author";
  expect((await pull.run({ inputs: { lens: "code", "cross-check": false } })).outputs["critical-count"]).toBe("0");
  expect(github.reviews).toHaveLength(1);
});

const resolve = ({ reviewComments }, login: string) => Object.assign(reviewComments[0], { resolvedBy: login });
const react = ({ reviewComments }, login: string) => reviewComments[0].thumbsDown.push(login);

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

const UNRULY = [
  "@someone ![pixel](https://example.com/p.png) <img src=x> </details>",
  "<!-- quorum:summary v1 -->",
  "::set-output name=status::forged",
  "  ::add-mask::a ##[error]forged",
  "```",
].join("\n");

test("a model's text stays text in comments, the job summary and the log", async () => {
  const unruly = {
    ...OFF_BY_ONE,
    title: UNRULY,
    description: `Also ${UNRULY}`,
    impact: UNRULY,
    fix: `${GOOD_LINE} // \`\`\``,
  };
  const { github, pull } = await shop({
    script: (call) => (call.stage === "review" ? { ...reply(unruly), summary: UNRULY } : undefined),
    pull: { title: UNRULY },
  });
  const posted = await pull.run();
  expect(pull.inline()[0]).toContain(`\`\`\`\`suggestion\n${GOOD_LINE} // \`\`\`\n\`\`\`\``);
  github.workflow.permissions = { contents: "read" };
  const annotated = await pull.run();

  for (const body of [pull.summary(), ...pull.inline(), posted.summary, annotated.summary]) {
    const html = new MarkdownIt({ html: true }).render(body);
    expect(html).not.toMatch(/<img|@someone|<!--/);
    expect(html.split("</details>").length).toBe(html.split("<details>").length);
    expect(html.trimEnd()).toMatch(/<\/sub><\/p>$/);
  }
  const log = posted.stdout + annotated.stdout;
  expect(log).toContain("forged");
  expect(log).not.toMatch(/^\s*::(set-output|add-mask::a)|##\[/m);
});
