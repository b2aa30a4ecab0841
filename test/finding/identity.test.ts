import { expect, test } from "vitest";
import { COMMIT, callHook, faultyWork, idIn } from "../flows/gate/agent.ts";
import { GATED, shop } from "../flows/pull-request/shop.ts";
import { sandboxWithModel } from "../support/fixtures.ts";
import { finds, reply, type Script, verdicts } from "../support/scripted-model.ts";

const CALL = "return execSync(cmd);";
const BACKUP = `export function backup() {\n  const cmd = "tar cf backup.tar data";\n  ${CALL}\n}\n`;
const PING = `export function ping(req) {\n  const cmd = "ping " + req.query.host;\n  ${CALL}\n}\n`;
const INJECTION = { file: "run.js", severity: "critical", title: "Command injection", quote: CALL };

/** Reports the injection on every added line that holds the call. */
const findsCalls: Script = ({ stage, text }) =>
  stage === "review"
    ? reply(
        ...[...text.matchAll(/^(\d+)\+ .*execSync\(cmd\)/gm)].map(([, line]) => ({
          ...INJECTION,
          file: /File: (\S+)/.exec(text)?.[1],
          quote: "execSync(cmd)",
          line,
        })),
      )
    : undefined;

async function dismissed(code: string, line: number) {
  const { box, model } = await sandboxWithModel({}, findsCalls);
  box.env.QUORUM_IMPACT = "false";
  box.write({ "run.js": code });
  const { id } = (await box.report()).report.findings.find((finding) => finding.line === line);
  await box.quorum(["dismiss", id]);
  return { box, model, id };
}

const TWICE = "function sync(cmd) {\n  lock();\n  execSync(cmd);\n  cmd = next();\n  execSync(cmd);\n}\n";

test.each([
  ["a new function above", BACKUP, 3, PING + BACKUP, [3]],
  ["a new function below", BACKUP, 3, BACKUP + PING, [7]],
  ["a new function in its place", BACKUP, 3, PING, [3]],
  ["edits in its function", BACKUP, 3, PING + BACKUP.replace("()", "(to)").replace("const", "log(to);\n  const"), [3]],
  ["a new name", BACKUP, 3, BACKUP.replace("backup(", "archive("), []],
  ["a try around it", BACKUP, 3, BACKUP.replace(CALL, `try {\n    ${CALL}\n  } finally {}`), []],
  ["its twin in the same function", TWICE, 5, `// Syncs.\n${TWICE}`, [4]],
  ["its own line mended, and the twin left", TWICE, 3, TWICE.replace("execSync(cmd)", "run(cmd)"), [5]],
  [
    "the same method in a new class",
    `class A {\n  run(cmd) {\n    ${CALL}\n  }\n}\n`,
    3,
    ["B", "A"].map((name) => `class ${name} {\n  run(cmd) {\n    ${CALL}\n  }\n}\n`).join(""),
    [3],
  ],
  ["another route", `app.get("/a", (req) => {\n  ${CALL}\n});\n`, 2, `app.get("/b", (req) => {\n  ${CALL}\n});\n`, [2]],
  ...[
    ["another type's method", "func (a *Backup) Do() {\n\tprepare()\n\t%\n}\n", "Backup", "Ping", [3]],
    ["another case", "function f(k) {\n  switch (k) {\n    case 'a':\n      %\n  }\n}\n", "'a'", "'b'", [4]],
    ["another function with a directive", "void a() {\n#if X\n  %\n#endif\n}\n", "a() {", "b(r) {\n  c(r);", [4]],
    ["another function with a long string", "def a():\n  q = '''\nls\n'''\n  %\n", "a():", "b(r):\n  c(r)", [6]],
    ["another wrapped route", "get(\n  '/a',\n  (req) => {\n    %\n  });\n", "/a", "/b", [4]],
    ["a script written anew", "one();\n%\none();\n", /one/g, "two", [2]],
    ["a new parameter and result", "fn a() {\n  %\n}\n", "a()", 'a(b = "c") -> Result<()>', []],
  ].map(([name, text, old, now, shown]) => {
    const before = text.replace("%", CALL);
    return [
      name,
      before,
      before.split("\n").findIndex((line) => line.includes(CALL)) + 1,
      before.replace(old, now),
      shown,
    ];
  }),
])("a dismissal belongs to its own code, after %s", async (_, before, line, after, shown) => {
  const { box, id } = await dismissed(before, line);
  box.write({ "run.js": after });
  const { findings } = (await box.report()).report;
  expect(findings.map(({ line }) => line)).toEqual(shown);
  expect(findings.map(({ id }) => id)).not.toContain(id);
});

test("a dismissal follows its function to another file", async () => {
  const { box } = await dismissed(BACKUP, 3);
  box.write({ "run.js": null, "jobs.js": PING + BACKUP });
  expect((await box.report()).report.findings).toMatchObject([{ file: "jobs.js", line: 3 }]);
});

test("another problem on a dismissed line is shown, unless the cross-check finds it to be the same", async () => {
  const { box, model } = await dismissed(BACKUP, 3);
  const shownWhen = async (same: boolean) => {
    model.script = ({ stage, text }) =>
      stage === "review"
        ? reply({ ...INJECTION, title: "A shell reads what the caller wrote" })
        : { ...verdicts(text, { verdict: "confirmed" }), pairs: [{ pair: 1, same }] };
    return (await box.report(["--no-cache"])).report;
  };
  // In this order, since a finding that was shown once stays open.
  expect(await shownWhen(true)).toMatchObject({ findings: [], dropped: [{ cause: "dismissed" }] });
  expect((await shownWhen(false)).findings).toHaveLength(1);
});

test("a run with nothing to review leaves the last review's ids working", async () => {
  const { box } = await sandboxWithModel({}, findsCalls);
  box.write({ "run.js": PING });
  const [{ id }] = (await box.report()).report.findings;
  expect((await box.report(["--staged"])).report.status).toBe("skipped");
  expect((await box.quorum(["dismiss", id])).code).toBe(0);
});

test("at the gate, dismissing a broken call leaves an identical one that is added later", async () => {
  const calls = 'import { add } from "./add.ts";\nadd(1);\nconsole.log("again");\n';
  const { box } = await faultyWork(() => undefined, {
    "add.ts": "export function add(a: number) {}\n",
    "use.ts": calls,
  });
  box.write({ "add.ts": "export function add(a: number, b: number) {}\n" });
  await box.quorum(["dismiss", idIn((await callHook(box)).feedback), "--reason", "Never runs."]);
  box.write({ "use.ts": `${calls}add(1);\n` });
  expect((await callHook(box)).feedback).toMatch(/1 problem[\s\S]*use\.ts:4/);
});

test("after a dismissal is taken back, git's hook stops what the agent's gate let through", async () => {
  const { box } = await faultyWork();
  await box.quorum(["setup", "git"]);
  const id = idIn((await callHook(box)).feedback);
  await box.quorum(["dismiss", id, "--reason", "Intended."]);
  box.write({ "other.ts": "export const other = 1;\n" });
  expect((await callHook(box)).feedback).toBeUndefined();
  await box.quorum(["dismiss", "--undo", id]);
  expect((await box.run("sh", ["-c", COMMIT])).code).toBe(1);
});

const WRITE = "  fs.writeFileSync(path.join(dir, name), data);";
const save = (extra = "") => `export function save(dir, name, data) {\n${extra}${WRITE}\n}\n`;
const onWrite = (title: string, more = {}) => ({ file: "save.js", quote: WRITE, title, ...more });
const NO_DIR = onWrite("Write fails when dir does not exist");
const ONE_PASS = { inputs: { lens: "code" } };

test.each([
  ["a graver problem", [onWrite("Write overwrites an existing file", { severity: "critical" })], 2],
  ["another problem in like words", [onWrite("Write overwrites an existing file")], 2],
  ["the same, and another", [NO_DIR, onWrite("Write fails when name is too long")], 2],
  ["a rewording", [onWrite("Writing fails if the dir is missing")], 1],
])("on the line of an open finding of a pull request, %s is told once", async (_, findings, count) => {
  const { model, github, pull, push } = await shop({ head: { "save.js": save() }, script: finds(NO_DIR) });
  await pull.run(ONE_PASS);
  model.script = finds(...findings);
  const { outputs } = await push({ "save.js": `// Saves.\n${save()}` }, ONE_PASS);
  expect(Number(outputs["critical-count"]) + Number(outputs["warning-count"])).toBe(count);
  expect(github.reviewComments).toHaveLength(count);
});

test("a reviewer can say which earlier finding it means, in any words", async () => {
  const { model, github, pull, push } = await shop({ head: { "save.js": save() }, script: finds(NO_DIR) });
  await pull.run(ONE_PASS);
  model.script = ({ stage, text }) =>
    stage === "review"
      ? reply(onWrite("フォルダがないと失敗する", { earlier: /"id":"(\w+)"/.exec(text)?.[1] }))
      : undefined;
  expect((await push({ "save.js": save("  trace();\n") }, ONE_PASS)).outputs["warning-count"]).toBe("1");
  expect(github.reviewComments).toHaveLength(1);
});

test.each([
  [
    "for too few votes",
    { ...NO_DIR },
    { "min-votes": "2", reviewers: "openai-compatible:one,openai-compatible:two", "cross-check": "false" },
  ],
  ["for a file that is not there", { ...NO_DIR, file: "ghost.js", quote: "ghost();" }, {}],
])("a finding is not fixed because its repeat was dropped %s, then or on a re-run", async (_, repeat, inputs) => {
  const first = { ...NO_DIR, severity: "critical" };
  const { model, pull, push } = await shop({ head: { "save.js": save() }, script: finds(first) });
  await pull.run(GATED);
  model.script = (call) => (call.stage === "review" && call.model !== "two" ? reply(repeat) : undefined);
  const options = { inputs: { ...GATED.inputs, ...inputs } };
  expect((await push({ "save.js": save("  trace();\n") }, options)).code).toBe(1);
  expect((await pull.run(options)).code).toBe(1);
  expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed")]);
});
