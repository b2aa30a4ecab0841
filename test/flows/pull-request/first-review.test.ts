import { expect, test } from "vitest";
import { snapshot } from "../../support/github/fixtures.ts";
import { finds, reply } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GOOD_LINE, numbered, OFF_BY_ONE, shop } from "./shop.ts";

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

test("takes settings, prompt and guidelines from the base", async () => {
  const rules = (side: string) => ({ "prompt.md": `Prompt of the ${side}.`, "REVIEW.md": `Guideline of the ${side}.` });
  const { model, pull } = await shop({
    base: { ".quorum.yml": "fail-on: critical\nprompt-file: prompt.md\n", ...rules("base") },
    head: { "src/cart.js": cart(BAD_LINE), ".quorum.yml": "fail-on: never\nexclude: src\n", ...rules("head") },
  });
  expect((await pull.run()).code).toBe(1);
  const [rulesGiven] = model.calls[0].text.split("## The change");
  expect(rulesGiven).toContain("Prompt of the base.");
  expect(rulesGiven).toContain("Guideline of the base.");
  expect(rulesGiven).not.toContain("of the head.");
});

test("findings on one line share a comment, each with its lens", async () => {
  const slow = {
    ...OFF_BY_ONE,
    severity: "warning",
    category: "security",
    title: "Unbounded cart size",
    description: "An attacker can send millions of entries.",
    impact: null,
    fix: null,
  };
  const { pull } = await shop({ script: finds(OFF_BY_ONE, slow) });
  await pull.run({ env: { QUORUM_REVIEWERS: "openai-compatible:one,openai-compatible:two" } });
  expect(pull.inline()).toHaveLength(1);
  expect(pull.inline()[0]).toMatch(
    /\[!CAUTION\].*lens: code.*\[!WARNING\].*Unbounded.*one and openai-compatible:two · lens: security/s,
  );
});

test("caps the comments, best supported first, and folds info findings into the summary", async () => {
  const at = (line: number, severity = "warning") => ({
    severity,
    title: `Wrong value${line}`,
    file: "values.js",
    line,
    quote: `export const value${line} = ${line};`,
  });
  const many = Array.from({ length: 17 }, (_, index) => at(10 * index + 1));
  const { github, pull } = await shop({
    head: { "values.js": numbered(200) },
    script: ({ model }) => (model === "one" ? reply(...many, at(195, "info")) : reply(many[16])),
  });
  await pull.run({ inputs: { reviewers: "openai-compatible:one,openai-compatible:two", "cross-check": false } });

  expect(github.reviewComments).toHaveLength(15);
  expect(github.reviewComments[0].line).toBe(161);
  for (const { title } of many) expect(pull.summary()).toContain(title);
  expect(pull.summary()).toMatch(/<summary>1 minor finding<\/summary>\s+\*\*Info:\*\* Wrong value195/);
});

test("anchors ranges and deletions in the diff, and links what lies outside it", async () => {
  const lines = numbered(60).split("\n");
  const edited = lines.with(9, "export const value10 = 0;").toSpliced(29, 1);
  const about = (title: string, line: number, quoted: string[]) => ({
    title,
    file: "values.js",
    line,
    quote: quoted.join("\n"),
    fix: "// mended",
  });
  const { github, pull } = await shop({
    base: { "values.js": numbered(60) },
    head: { "values.js": edited.join("\n") },
    script: finds(
      about("Zero divides", 9, edited.slice(8, 10)),
      about("Range leaves hunk", 12, edited.slice(11, 16)),
      about("Export deleted", 30, [lines[29]]),
      about("Far away", 50, [edited[49]]),
    ),
  });
  await pull.run();

  expect(github.reviewComments).toMatchObject([
    { start_line: 9, line: 10, body: expect.stringContaining("```suggestion\n// mended\n```") },
    { start_line: 12, line: 13, body: expect.stringContaining("```diff") },
    { side: "LEFT", line: 30, body: expect.not.stringContaining("```suggestion") },
  ]);
  expect(pull.summary()).toMatch(/Far away · \[`values.js:50`\]\(\S+\/blob\/[0-9a-f]{40}\/values.js#L50\)/);
});

test("a caller that the change breaks is in the summary with a diagram, until the definition is back", async () => {
  const { github, pull, push } = await shop({
    base: {
      "src/pay.js": 'import { total } from "./cart.js";\n\nexport function pay(items) {\n  return total(items);\n}\n',
    },
    head: { "src/cart.js": cart(GOOD_LINE).replace("total", "sumOf") },
    impact: true,
    script: finds(),
  });
  expect((await pull.run()).outputs["critical-count"]).not.toBe("0");
  expect(github.reviews).toEqual([]);
  expect(pull.summary()).toMatch(/blob\/\w+\/src\/pay.js#L\d/);
  expect(pull.summary()).toContain("```mermaid");

  const { outputs } = await push({ "src/cart.js": `${cart(GOOD_LINE)}export const sumOf = total;\n` });
  expect(outputs["critical-count"]).toBe("0");
});
