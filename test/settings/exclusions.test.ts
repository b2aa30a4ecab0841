import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { callHook, SECRET } from "../flows/gate/agent.ts";
import { sandboxWithModel } from "../support/fixtures.ts";
import { BUNDLE, isWindows } from "../support/sandbox.ts";
import { completion, finds, reply } from "../support/scripted-model.ts";

const USER_FILE = "../home/.config/quorum/config.yml";
const PRIVATE = "exclude: [private/**]\n";

const sent = (model) => JSON.stringify(model.calls.map(({ body }) => body));
const entryOf = (report, file) => report.coverage.notReviewed.find((entry) => entry.file === file);
const library = () => import(pathToFileURL(join(BUNDLE, "index.js")).href);

const SOURCES = ["option", "variable", "pathspec", "dotenv", "user", "base", "branch", "staged", "disk"] as const;
const FOLDERS = ["alpha", "beta", "gamma", "delta"];
const CHANGES = [{}, { staged: true }, { unstaged: true }, { commit: "HEAD" }, { base: "main" }];

/** Looks for the files with every tool, and then makes a claim, so that there is a cross-check too. */
const pries = ({ stage, body }) => {
  if (stage !== "review") return undefined;
  if (body.messages.some(({ role }) => role === "tool")) {
    return reply({ file: "price.ts", line: 1, quote: "export function price(", title: "Rounds wrongly" });
  }
  const calls = [
    ["search", { text: "inside_" }],
    ["callers", { path: "price.ts", name: "price" }],
    ...FOLDERS.map((_, index) => ["read", { path: fileOf(index) }]),
  ];
  return completion({
    content: null,
    tool_calls: calls.map(([name, input], id) => ({
      id: `call${id}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    })),
  });
};
const fileOf = (index) => `${FOLDERS[index]}/use.ts`;

const project = (step: number) => ({
  "price.ts": `export function price(n) {\n  return n * ${step};\n}\n`,
  ...Object.fromEntries(
    FOLDERS.flatMap((name) => [
      [`${name}/use.ts`, `import { price } from "../price";\nexport const inside_${name} = price(1);\n`],
      [`${name}/named_${name}.ts`, `export const inside_${name} = ${step};\n`],
      [`${name}/REVIEW.md`, `A rule inside_${name}.\n`],
    ]),
  ),
});

test("an excluded file is in no request, for any mix of sources and any kind of change", async () => {
  const { review } = await library();
  const rule = fc.record({ excludes: fc.constantFrom(...FOLDERS), takesBack: fc.constantFrom(...FOLDERS) });
  const mix = fc.uniqueArray(fc.tuple(fc.constantFrom(...SOURCES), rule), {
    selector: ([source]) => source,
    minLength: 2,
    maxLength: 4,
  });
  const holds = async (rules, change) => {
    const lists = Object.fromEntries(
      rules.map(([source, { excludes, takesBack }]) => [
        source,
        [`${excludes}/**`, ...(takesBack === excludes ? [] : [`!${takesBack}/**`])],
      ]),
    );
    const file = (source, name = ".quorum.yml") =>
      lists[source] ? { [name]: `exclude: ${JSON.stringify(lists[source])}\n` } : {};
    const { box, model } = await sandboxWithModel({ ...project(1), ...file("base") }, pries);
    box.git("switch", "-qc", "topic");
    box.commit({ ...project(2), ...file("branch") });
    box.write({ ...project(3), ...file("staged") });
    box.git("add", "-A");
    box.write({ ...project(4), ...file("disk"), ...file("user", USER_FILE) });
    if (lists.dotenv) box.write({ ".env": `QUORUM_EXCLUDE=${lists.dotenv}\n` });
    const env = {
      ...box.env,
      QUORUM_EXCLUDE: lists.variable?.join(),
      QUORUM_EXCLUDE_PATHS: lists.pathspec && `:!${lists.pathspec[0]}`,
    };
    const contextFile = FOLDERS.map((name) => `${name}/REVIEW.md`);
    await review({ cwd: box.root, env, ...change, exclude: lists.option, contextFile, cache: false });

    // For uncommitted work, the branch's own settings have replaced those of main.
    const isReplaced = (source) => source === "base" && lists.branch && !change.commit && !change.base;
    const excluded = rules.filter(([source]) => !isReplaced(source)).map(([, { excludes }]) => excludes);
    expect(model.calls.map(({ stage }) => stage)).toContain("cross-check");
    for (const name of FOLDERS) {
      const traces = [`inside_${name}`, `named_${name}`].filter((trace) => sent(model).includes(trace));
      expect([name, traces.length]).toEqual([name, excluded.includes(name) ? 0 : 2]);
    }
  };
  await fc.assert(fc.asyncProperty(mix, fc.constantFrom(...CHANGES), holds), { seed: 11, numRuns: 15 });
}, 120_000);

test("flags, variables and files add up, and the committed rules leave the review complete", async () => {
  const { box, model } = await sandboxWithModel({ ".quorum.yml": "exclude: [docs/**, '!private/**']\n" });
  box.write({ [USER_FILE]: PRIVATE, "private/a.ts": "hidden();\n", "docs/a.md": "hidden\n", "b.gen": "hidden\n" });
  box.write({ "c.txt": "hidden\n", "a.ts": "shown();\n" });
  const { code, report } = await box.report(["--exclude", "*.gen"], { env: { QUORUM_EXCLUDE: "*.txt" } });
  expect([code, report.status, report.coverage.reviewed]).toEqual([0, "reviewed", ["a.ts"]]);
  expect(sent(model)).not.toContain("hidden");
});

test.each([[[]], [["--staged"]], [["--commit", "HEAD"]], [["--base", "main"]]])(
  "a change that excludes its own files does not pass, and they get the built-in checks: %j",
  async (args) => {
    const { box, model } = await sandboxWithModel({
      "private/rate.ts": "export function rate(a: number) {\n  return a;\n}\n",
      "private/use.ts": 'import { rate } from "./rate";\nrate(1);\n',
    });
    box.git("switch", "-qc", "topic");
    box.write({
      ".quorum.yml": PRIVATE,
      "private/rate.ts": "export function rate(a: number, b: number) {\n  return a * b;\n}\n",
      "private/token.ts": SECRET,
    });
    box.git("add", "-A");
    if (args.length > 1) box.commit();
    const { code, report } = await box.report(args);
    expect(code).not.toBe(0);
    expect(report.findings.map(({ file }) => file).sort()).toEqual(["private/token.ts", "private/use.ts"]);
    expect([report.status, entryOf(report, "private/rate.ts").byDesign]).toEqual(["partial", false]);
    expect(sent(model)).not.toMatch(/rate\.ts|token\.ts|a \* b/);
  },
);

test("a model is not asked about a proven finding that tells of a withheld file", async () => {
  const use = 'import { rate } from "./private/rate";\nrate(1);\n';
  const claim = { file: "use.ts", line: 2, quote: "rate(1);", title: "The call of rate ignores its result" };
  const { box, model } = await sandboxWithModel(
    { "private/rate.ts": "export function rate(a: number) {}\n", "use.ts": use },
    finds(claim),
  );
  box.write({
    ".quorum.yml": PRIVATE,
    "private/rate.ts": "export function rate(a: number, hiddenMargin: number) {}\n",
    "use.ts": `${use}more();\n`,
  });
  const { report } = await box.report();
  expect(JSON.stringify(report.findings)).toContain("hiddenMargin");
  expect(sent(model)).not.toContain("hiddenMargin");
});

test("the gate withholds what an unstaged rule or claude-code-reviewer's file excludes", async () => {
  const { box, model } = await sandboxWithModel({ "README.md": "# Shop\n" });
  box.write({ "private/a.ts": "hidden();\n", "old/a.ts": "hidden();\n", "a.ts": "shown();\n" });
  box.git("add", "-A");
  box.write({ ".quorum.yml": PRIVATE, "../home/.claude-code-reviewer.json": '{"exclude": ["old/"]}' });
  expect((await callHook(box, "git commit -m Add")).told).toContain("private/a.ts");
  expect(sent(model)).toContain("shown()");
  expect(sent(model)).not.toContain("hidden");
});

test("nothing is sent while newer settings cannot be parsed, and the base's on-error holds", async () => {
  const { box, model } = await sandboxWithModel({ ".quorum.yml": "on-error: deny\n" });
  box.git("switch", "-qc", "topic");
  box.commit({ ".quorum.yml": "on-error: deny\neffort: low\n", "a.ts": "a();\n" });
  box.write({ ".quorum.yml": "exlude: [private/**]\n", "private/a.ts": "hidden();\n" });
  expect(await box.quorum(["--base", "main"])).toMatchObject({ code: 2, stderr: expect.stringContaining("`exlude`") });
  expect((await callHook(box, "git add private && git commit -m Add")).feedback).toContain("`exlude`");
  expect(model.calls).toEqual([]);
});

test("a rule holds until its removal is committed, and the user is told", async () => {
  const { box, model } = await sandboxWithModel({ ".quorum.yml": PRIVATE });
  box.write({ ".quorum.yml": "effort: low\n", "private/a.ts": "hidden();\n" });
  expect((await box.report()).report.notices.join()).toContain("excludes private/**");
  expect(sent(model)).not.toContain("hidden");
});

test("the rules of an ignored .env are the user's own, and those of two folders add up", async () => {
  const { box, model } = await sandboxWithModel({ ".gitignore": ".env\n" });
  box.write({ ".env": "QUORUM_EXCLUDE=a.ts\n", "web/.env": "QUORUM_EXCLUDE=b.ts\n" });
  box.write({ "web/a.ts": "hidden();\n", "web/b.ts": "hidden();\n", "web/c.ts": "shown();\n" });
  expect((await box.report([], { cwd: "web" })).report.status).toBe("reviewed");
  expect(sent(model)).not.toContain("hidden");
});

test.skipIf(isWindows)("a pattern excludes the files that its author sees in it", async () => {
  const { box } = await sandboxWithModel({ "web/a.ts": "a();\n" });
  const pairs = [
    ["app/(admin)/**", "app/(admin)/page.ts"],
    ["[id]", "shop/[id]/page.ts"],
    ["c++/*.cc", "c++/a.cc"],
    ["notes\\[old\\].txt", "notes[old].txt"],
    ["résumé/**", "résumé/a.txt".normalize("NFD")],
    ["lines/**", "lines/a\nb/c.txt"],
    ['["quoted/**", "listed/**"]', "listed/a.txt"],
    ["one/**\n- dashed/**", "dashed/a.txt"],
    ["data/people.csv", "web/data/people.csv"],
    [join(box.root, "full"), "full/a.txt"],
  ];
  box.write({ ...Object.fromEntries(pairs.map(([, path]) => [path, "hidden\n"])), "web/a.ts": "b();\n" });
  const { report } = await box.report(
    pairs.flatMap(([pattern]) => ["--exclude", pattern]),
    { cwd: "web" },
  );
  expect(report.coverage.reviewed).toEqual(["web/a.ts"]);
});

test.skipIf(isWindows)("a context file does not bring in an excluded file through a link", async () => {
  const { box, model } = await sandboxWithModel({
    ".quorum.yml": "context-file: notes.md\n",
    "private/a.md": "hidden",
  });
  box.write({ [USER_FILE]: PRIVATE });
  symlinkSync("private/a.md", join(box.root, "notes.md"));
  expect((await box.report()).report.notices.join()).toContain("the file is excluded");
  expect(sent(model)).not.toContain("hidden");
});

test.skipIf(isWindows)("settings behind a link hold, or stop the review", async () => {
  const { box, model } = await sandboxWithModel({ "tools/quorum.yml": PRIVATE });
  const link = (target) => {
    rmSync(join(box.root, ".quorum.yml"), { force: true });
    symlinkSync(target, join(box.root, ".quorum.yml"));
  };
  link("tools/quorum.yml");
  box.commit();
  box.write({ "private/a.ts": "hidden();\n", "a.ts": "shown();\n", "../shared.yml": PRIVATE });
  expect((await box.report()).report.status).toBe("reviewed");
  for (const target of ["../shared.yml", "gone.yml"]) {
    link(target);
    expect(await box.quorum()).toMatchObject({ code: 2, stderr: expect.stringContaining(".quorum.yml") });
  }
  expect(sent(model)).not.toContain("hidden");
});

test("an exclusion under a name that is nearly right holds, or stops the review", async () => {
  const { box, model } = await sandboxWithModel({ "README.md": "# Shop\n" });
  box.write({ "private/a.ts": "hidden();\n", "a.ts": "shown();\n" });
  expect((await box.quorum([], { env: { QUORUM_EXCLUDES: "private/**" } })).code).toBe(2);
  box.write({ [USER_FILE.replace(".yml", ".yaml")]: PRIVATE });
  expect((await box.report()).report.coverage.reviewed).toEqual(["a.ts"]);
  expect(sent(model)).not.toContain("hidden");
});

test("config shows each source's part of a setting that adds up", async () => {
  const { box } = await sandboxWithModel({ "README.md": "# Shop\n" });
  box.write({ [USER_FILE]: `${PRIVATE}prompt: Mine\n`, ".quorum.yml": "exclude: [docs/**]\nprompt: Ours\n" });
  const { stdout } = await box.quorum(["config", "show"]);
  expect(stdout).toMatch(/^exclude +private\/\*\* +.*config\.yml$/m);
  expect(stdout).toMatch(/^exclude +docs\/\*\* +\.quorum\.yml \(not committed/m);
  expect(stdout).toMatch(/^prompt +Ours +\.quorum\.yml\nprompt +Mine /m);
  expect((await box.quorum(["config", "get", "exclude"])).stdout).toBe("private/**\ndocs/**\n");
  expect((await box.quorum(["config", "unset", "exclude"])).stderr).toContain("also holds docs/**");
});

test.each([{ ".Quorum.yml": "exclude: [“private”]\n" }, { "private/.quorum.YML": "exclude: ['*.js']\n" }])(
  "an exclusion holds in any letter case and quotes, committed or not: %j",
  async (files) => {
    const { box, model } = await sandboxWithModel({ "a.js": "a();\n" });
    box.write({ ...files, "a.js": "shared();\n", "private/plan.js": "plan();\n" });
    expect((await box.quorum()).code).toBe(3);
    await callHook(box);
    box.git("add", ...Object.keys(files));
    box.git("commit", "-qm", "Exclude");
    expect((await box.quorum()).code).toBe(0);
    expect((await callHook(box)).feedback).toBeUndefined();
    expect([sent(model).includes("shared()"), sent(model).includes("plan()")]).toEqual([true, false]);
  },
);

test("an exclusion's variable in lower case is named, and nothing is sent", async () => {
  const { box, model } = await sandboxWithModel({ "a.js": "a();\n" });
  box.write({ ".env": "quorum_exclude=private\n", "private/plan.js": "plan();\n" });
  expect(await box.quorum()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean QUORUM_EXCLUDE?"),
  });
  expect((await callHook(box)).told).toContain("Did you mean QUORUM_EXCLUDE?");
  expect(model.calls).toEqual([]);
});

test("what the default branch excludes holds on a branch that left it before", async () => {
  const { box, model } = await sandboxWithModel({ "a.js": "a();\n" });
  box.git("branch", "topic");
  box.commit({ ".quorum.yml": PRIVATE });
  box.git("clone", "-q", "--bare", ".", "../origin");
  box.git("remote", "add", "origin", "../origin");
  box.git("fetch", "-q", "origin");
  box.git("switch", "-q", "topic");
  const tip = box.commit({ "a.js": "shared();\n", "private/plan.js": "plan();\n" });
  for (const args of [["--branch"], ["--branch", "--base", "main"]]) {
    expect(entryOf((await box.report(args)).report, "private/plan.js")).toMatchObject({ byDesign: true });
  }
  const input = `refs/heads/topic ${tip} refs/heads/topic ${"0".repeat(40)}\n`;
  expect((await box.quorum(["hook", "git", "--pre-push"], { input })).stderr).toContain("private/plan.js");
  expect([sent(model).includes("shared()"), sent(model).includes("plan()")]).toEqual([true, false]);

  // The team lifts the rule, and the local copy of that branch falls behind.
  box.git("switch", "-q", "--detach", "main");
  box.git("update-ref", "refs/remotes/origin/main", box.commit({ ".quorum.yml": null }));
  box.git("switch", "-q", "topic");
  expect((await box.report(["--branch"])).report.coverage.reviewed).toContain("private/plan.js");
});

test.each([{ ".quorum.yml": PRIVATE }, { "private/.quorum.yml": "exclude: ['*.js']\n" }])(
  "a rule that the default branch has gained holds for uncommitted work on an older branch: %j",
  async (rule) => {
    const { box, model } = await sandboxWithModel({ "a.js": "a();\n" });
    box.git("branch", "topic");
    box.commit(rule);
    box.git("switch", "-q", "topic");
    box.write({ "a.js": "shared();\n", "private/plan.js": "plan();\n" });
    expect(await box.quorum()).toMatchObject({ code: 3, stdout: expect.stringContaining("private/plan.js") });
    expect((await callHook(box)).told).toContain("private/plan.js");
    expect([sent(model).includes("shared()"), sent(model).includes("plan()")]).toEqual([true, false]);

    box.git("merge", "-q", "main");
    expect((await box.quorum()).code).toBe(0);
  },
);

test("a rule that a branch has lifted does not come back when the default branch moves on", async () => {
  const { box } = await sandboxWithModel({ ".quorum.yml": PRIVATE });
  box.git("branch", "topic");
  box.commit({ ".quorum.yml": "exclude: [private/**, deals/**]\n" });
  box.git("switch", "-q", "topic");
  box.commit({ ".quorum.yml": null });
  box.write({ "private/plan.js": "plan();\n", "deals/price.js": "price();\n" });
  expect((await box.report([])).report.coverage.reviewed).toEqual(["private/plan.js"]);
});

test.each([
  ["an exception is gone", { "team.yml": PRIVATE }, 3],
  ["the file has a fault", { "team.yml": `${PRIVATE}block-on: sometimes\n` }, 2],
])("nothing is sent against the default branch's newer, linked settings where %s", async (_, edit, code) => {
  const { box, model } = await sandboxWithModel({ "team.yml": "exclude: [private/**, '!private/plan.js']\n" });
  symlinkSync("team.yml", join(box.root, ".quorum.yml"));
  box.commit();
  box.git("branch", "topic");
  box.commit(edit);
  box.git("switch", "-q", "topic");
  box.write({ "private/plan.js": "plan();\n" });
  expect([(await box.quorum()).code, model.calls]).toEqual([code, []]);
});

test("the gate does not blame a commit that edits the settings for the default branch's rule", async () => {
  const { box } = await sandboxWithModel({ "a.js": "a();\n" });
  box.git("branch", "topic");
  box.commit({ ".quorum.yml": PRIVATE });
  box.git("switch", "-q", "topic");
  box.write({ ".quorum.yml": "block-on: critical\n", "private/plan.js": "plan();\n" });
  expect(await callHook(box)).toMatchObject({ feedback: undefined, told: expect.stringContaining("private/plan.js") });
});

test("a file that is taken out of git and ignored is not sent, not even for its callers", async () => {
  const { box, model } = await sandboxWithModel({
    "people.csv": "name\nplumtree\n",
    "local.js": "export function rate() {\n  return plumtree;\n}\n",
    "gone.js": "deleted();\n",
    "use.js": 'import { rate } from "./local.js";\n\nrate();\n',
  });
  box.git("rm", "-q", "--cached", "people.csv", "local.js");
  box.git("rm", "-q", "gone.js");
  box.write({ ".gitignore": "people.csv\nlocal.js\ngone.js\n" });
  const { report } = await box.report();
  expect(entryOf(report, "people.csv")).toMatchObject({ reason: "no longer tracked, and ignored" });
  await callHook(box);
  expect([sent(model).includes("deleted()"), sent(model).includes("plumtree")]).toEqual([true, false]);
  expect(JSON.stringify(report)).not.toContain("plumtree");
});

test("a branch's commits are not sent while the default branch's newer settings have a fault", async () => {
  const { box, model } = await sandboxWithModel({ "a.js": "a();\n" });
  box.git("branch", "topic");
  box.git("update-ref", "refs/remotes/origin/main", box.commit({ ".quorum.yml": `${PRIVATE}block-on: sometimes\n` }));
  box.git("switch", "-q", "topic");
  const tip = box.commit({ "private/plan.js": "plan();\n" });
  const input = `refs/heads/topic ${tip} refs/heads/topic ${"0".repeat(40)}\n`;
  for (const args of [["--branch"], ["--base", "origin/main"], ["hook", "git", "--pre-push"]])
    expect((await box.quorum(args, { input })).stderr).toContain("of the default branch");
  expect(model.calls).toEqual([]);
});
