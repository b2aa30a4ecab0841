import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { itemsOf, splitFrontMatter } from "../../../src/review/gather/rules/front-matter.ts";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { isWindows } from "../../support/sandbox.ts";
import { finds, verdicts } from "../../support/scripted-model.ts";

const rule = (matter: string, text: string) => `---\n${matter}\n---\n${text}\n`;
const marksIn = (text: string) => (text.match(/\b[A-Z]+_RULE\b/g) ?? []).sort();
const TESTS = ".quorum/rules/tests.md";

test("a rule goes to the files that it covers, is named by its findings, and its severity holds", async () => {
  const claim = { quote: "route();", title: "The route has no test", severity: "info", rule: "`tests.md`" };
  const review = finds({ ...claim, file: "api/a.ts" }, { ...claim, file: "web/b.ts" });
  const { box, model } = await sandboxWithModel({}, (call) =>
    call.stage === "review" ? review(call) : verdicts(call.text, { verdict: "harmless", quote: "route();" }),
  );
  box.write({ "api/a.ts": "route();\n", "web/b.ts": "route();\n" });
  await box.quorum(["web"]);
  box.forgetFindings();
  box.write({ [TESTS]: rule("paths: api/**\nseverity: Critical", "TEST_RULE") });
  const outside = await box.report(["web", "--no-cache"]);
  expect(model.calls[1].body).toEqual(model.calls[0].body);
  expect(outside.report.rules).toEqual([]);

  const { report, code } = await box.report(["api", "web"]);
  expect(report.findings.map(({ file, severity, rule }) => [file, severity, rule])).toEqual([
    ["api/a.ts", "critical", TESTS],
    ["web/b.ts", "info", undefined],
  ]);
  expect([code, report.rules]).toEqual([1, [{ file: TESTS }]]);
  expect(
    model.calls.slice(2).map(({ stage, text }) => [stage, text.includes("only for api/a.ts):\nTEST_RULE")]),
  ).toEqual([
    ["review", true],
    ["cross-check", true],
  ]);
  expect((await box.quorum(["api"])).stdout).toMatch(/rule:\s+\.quorum\/rules\/tests\.md.*Rules\n {2}\.quorum/s);
  expect((await box.quorum(["api", "--dry-run"])).stdout).toContain(`Rules\n  ${TESTS}`);
});

test("the rule files of other tools keep their scope", async () => {
  const { box, model } = await sandboxWithModel({
    ".cursor/rules/a.mdc": `\ufeff${rule("description: x: y\nglobs: *.{ts,tsx}, docs/**", "CURSOR_RULE")}`.replaceAll(
      "\n",
      "\r\n",
    ),
    ".cursor/rules/always.mdc": rule("globs: *.go\nalwaysApply: true", "ALWAYS_RULE"),
    ".cursor/rules/manual.mdc": rule("globs:\nalwaysApply: false", "MANUAL_RULE"),
    "web/.cursor/rules/own.mdc": rule("globs: ui/*.py", "NESTED_RULE"),
    "api/.cursor/BUGBOT.md": "BUGBOT_RULE",
    ".github/copilot-instructions.md": "COPILOT_RULE",
    ".github/instructions/a/py.instructions.md": rule('applyTo: "**/*.py,*.ts"', "APPLY_RULE"),
    ".github/instructions/no.instructions.md": rule('applyTo: "**"\nexcludeAgent: "code-review"', "OPTED_RULE"),
    ".claude/rules/api.md": rule('paths:\n  - "api/**/*.ts" # why\n  - !**/*.test.ts', "CLAUDE_RULE"),
    ".gemini/styleguide.md": "GEMINI_RULE",
    ".coderabbit.yaml": "reviews:\n  path_instructions:\n    - path: **/ui/*.py\n      instructions: RABBIT_RULE\n",
    "web/CLAUDE.md": "See @../docs/one.md, `@../docs/code.md`, @../.env, @../../outside.md and @types/node.",
    "docs/one.md": "IMPORT_RULE @two.md",
    "docs/two.md": "DEEP_RULE @one.md",
    "docs/code.md": "CODE_RULE",
    ".env": "ENV_RULE=1",
    "../outside.md": "OUTSIDE_RULE",
  });
  const everywhere = ["ALWAYS", "COPILOT", "GEMINI"];
  const expected = {
    "api/x/a.ts": ["CURSOR", "BUGBOT", "CLAUDE"],
    "api/a.test.ts": ["CURSOR", "BUGBOT"],
    "web/ui/b.py": ["NESTED", "APPLY", "RABBIT", "IMPORT", "DEEP"],
  };
  for (const [path, own] of Object.entries(expected)) {
    box.write({ [path]: "a();\n" });
    await box.quorum([path]);
    expect(marksIn(model.calls.at(-1).text)).toEqual([...everywhere, ...own].map((name) => `${name}_RULE`).sort());
  }
  const { stdout } = await box.quorum(["rules"]);
  expect(stdout).toMatch(/own\.mdc +ui\/\*\.py in web\/.*Not used.*manual\.mdc: it has neither/s);
  expect((await box.quorum(["rules", "x"], { cwd: "api" })).stdout).toMatch(/^(?!.*coderabbit).*BUGBOT/s);
});

test.skipIf(isWindows)("links are followed inside the repository alone, and one text is sent once", async () => {
  const { box, model } = await sandboxWithModel({
    "AGENTS.md": "AGENT_RULE",
    "shared/a.md": "LINKED_RULE",
    ".claude/x": "",
  });
  box.write({ "../secret.md": "OUTSIDE_RULE", "a.ts": "a();\n" });
  symlinkSync("AGENTS.md", join(box.root, "CLAUDE.md"));
  symlinkSync("../shared", join(box.root, ".claude/rules"));
  symlinkSync("../secret.md", join(box.root, "REVIEW.md"));
  const { report } = await box.report(["a.ts"]);
  expect(marksIn(model.calls[0].text)).toEqual(["AGENT_RULE", "LINKED_RULE"]);
  expect(report.notices.join()).toContain("REVIEW.md (it links to no file");
});

test("a rule that is broken, excluded, idle or cut is named, and the review goes on", async () => {
  const { box, model } = await sandboxWithModel({
    ".quorum.yml": "exclude: [hidden.md]\n",
    ".quorum/rules/level.md": rule("paths: a.ts\nseverity: grave", "LEVEL_RULE"),
    ".quorum/rules/open.md": "---\npaths: a.ts\nOPEN_RULE\n",
    ".quorum/rules/typo.md": rule("pahts: lib/", "TYPO_RULE"),
    ".quorum/rules/merge.md": "A\n<<<<<<< ours\nMERGE_RULE\n=======\nB\n>>>>>>> theirs\n",
    ".quorum/rules/plain.txt": "PLAIN_RULE",
    ".quorum/rules/hidden.md": "HIDDEN_RULE",
    ".quorum/rules/idle.md": rule("paths: gone/**", "IDLE_RULE"),
    "REVIEW.md": `FIRST_RULE ${"Be careful. ".repeat(3000)}`,
    "AGENTS.md": "AGENT_RULE",
  });
  box.write({ "a.ts": "a();\n" });
  const { report } = await box.report();
  expect([report.status, marksIn(model.calls[0].text)]).toEqual(["reviewed", ["FIRST_RULE"]]);
  for (const told of [
    /level\.md \(line 3: `severity`/,
    /open\.md \(line 1: /,
    /typo\.md \(line 2: .*`paths`/,
    /merge\.md \(line 2: /,
    /plain\.txt \(/,
    /excluded.*hidden\.md/,
    /match no file.*idle\.md/,
    /shortened.*REVIEW\.md/,
    /left out.*AGENTS\.md/,
  ])
    expect(report.notices.join("\n")).toMatch(told);
});

test("commits and the gate get the rules of the base, and cannot exclude them", async () => {
  const { box, model } = await sandboxWithModel({ [TESTS]: "OLD_RULE" });
  box.write({ [TESTS]: null, ".quorum/rules/new.md": "NEW_RULE", "a.ts": "a();\n" });
  box.git("add", "-A");
  expect((await box.quorum(["hook", "git"])).stderr).toContain("its edits to .quorum/rules/new.md");
  box.commit();
  box.write({ "REVIEW.md": "TRIED_RULE" });
  await box.quorum(["--commit", "HEAD", "a.ts"]);
  expect(model.calls.map(({ text }) => marksIn(text.split("## The change")[0]))).toEqual([
    ["OLD_RULE"],
    ["OLD_RULE", "TRIED_RULE"],
  ]);

  box.write({ ".quorum.yml": "exclude: [.quorum]\n", "a.ts": "b();\n" });
  box.git("add", "a.ts", ".quorum.yml");
  expect((await box.quorum(["hook", "git"])).stderr).toContain("excludes its own files");
  expect(model.calls.at(-1).text).not.toContain("NEW_RULE");
  box.git("reset", "a.ts");
  expect((await box.quorum(["hook", "git"])).code).toBe(0);
});

test("a sparse checkout keeps the rules that it leaves off the disk", async () => {
  const box = sandbox({ [TESTS]: "A rule.", "api/a.ts": "a();\n" });
  box.git("sparse-checkout", "set", "api");
  expect((await box.report(["rules"])).report.rules).toMatchObject([{ file: TESTS }]);
});

test("a list of globs reads the same in each way to write it", () => {
  const glob = fc.constantFrom("*.ts", "**/*.{a,b}", "app/[id]/**", "my docs/*", "!x/**", "(g)/é.md", "c#/*");
  const quote = fc.constantFrom("", '"', "'");
  fc.assert(
    fc.property(fc.array(glob, { minLength: 1 }), quote, fc.nat(4), (globs, mark, form) => {
      const items = globs.map((one) => mark + one + mark);
      const value = [
        items.join(", "),
        `[${items}] # note`,
        `[\n  ${items.join(",\n  ")},\n]`,
        items.map((item) => `\n- ${item}`).join(""),
        mark + globs.join() + mark,
      ][form];
      expect(itemsOf(splitFrontMatter(rule(`paths: ${value}\nx: 1`, "")).fields.get("paths"))).toEqual(globs);
    }),
    { seed: 1 },
  );
});

test("--branch names a committed rule as not holding yet, and not an uncommitted one, which holds", async () => {
  const { box, model } = await sandboxWithModel({ "a.js": "export const a = 1;\n" });
  box.git("checkout", "-qb", "feature");
  box.commit({ "a.js": "export const a = 2;\n", ".quorum/rules/committed.md": "Name things well.\n" });
  box.write({ ".quorum/rules/tried.md": "Never print.\n" });
  const { report } = await box.report(["--branch"], { env: model.env });

  expect(report.rules).toEqual([{ file: ".quorum/rules/tried.md" }]);
  expect(JSON.stringify(report)).toContain("its edits to .quorum/rules/committed.md do not hold yet");
});
