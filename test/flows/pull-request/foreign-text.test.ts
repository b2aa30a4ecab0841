import { createHash } from "node:crypto";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { visible } from "../../support/github/pull-request.ts";
import { finds, reply } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, numbered, OFF_BY_ONE, shop } from "./shop.ts";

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

test("comments on a path with spaces, brackets and other letters, and links to it", async () => {
  const file = "app/(shop)/[id]/café menu.js";
  const { github, pull } = await shop({ head: { [file]: cart(BAD_LINE) }, script: finds({ ...OFF_BY_ONE, file }) });
  await pull.run();
  expect(github.reviewComments).toMatchObject([{ path: file, line: 3 }]);
  expect(pull.summary()).toContain("/app/%28shop%29/%5Bid%5D/caf%C3%A9%20menu.js#L3)");
});

test("a suggestion survives CRLF endings, and none is made for a line with a secret", async () => {
  const secret = `ghp_${createHash("sha256").update("dummy").digest("base64url").replace(/[-_]/g, "a").slice(0, 36)}`;
  const leak = { title: "Mutable token", file: "token.js", line: 1, fix: 'const token = "[masked secret]";' };
  const head = { "src/cart.js": cart(BAD_LINE).replaceAll("\n", "\r\n"), "token.js": `let token = "${secret}";\n` };
  const { github, pull } = await shop({ head, script: finds(OFF_BY_ONE, leak) });
  const { summary, stdout } = await pull.run();
  const bodyOn = (file: string) => github.reviewComments.find(({ path }) => path === file).body;
  expect(bodyOn("src/cart.js")).toContain("```suggestion");
  expect(bodyOn("token.js")).not.toContain("```suggestion");
  expect([summary, stdout, ...pull.inline()].join()).not.toContain(secret);
});

/** Text that does not compress. */
const noise = (seed: number, words: number) =>
  Array.from({ length: words }, (_, word) =>
    createHash("md5").update(`${seed}.${word}`).digest("hex").slice(0, 9),
  ).join(" ");

test("hundreds of long findings fit GitHub's limit, say so, and keep the check red", async () => {
  const findings = Array.from({ length: 300 }, (_, index) => ({
    severity: index === 299 ? "critical" : "warning",
    title: noise(index, 8),
    description: noise(-index, index === 299 ? 9000 : 200),
    file: "values.js",
    line: 6 * index + 1,
  }));
  const { model, github, pull } = await shop({ head: { "values.js": numbered(1800) }, script: finds(...findings) });
  const options = { inputs: { ...GATED.inputs, lens: "code", "cross-check": false } };
  expect(await pull.run(options)).toMatchObject({ code: 1, outputs: { "warning-count": "299" } });
  expect(github.reviewComments).toHaveLength(15);
  expect(visible(github.reviewComments[0].body)).toContain("Shortened to fit");
  expect(pull.summary()).toContain("Shortened to fit");
  for (const { title } of findings.slice(0, 30)) expect(pull.summary()).toContain(title);

  model.script = finds();
  expect((await pull.run(options)).code).toBe(1);
  expect(github.reviewComments).toHaveLength(15);
});
