import { expect, test } from "vitest";
import { callHook, idIn } from "../../flows/gate/agent.ts";
import { GATED, shop } from "../../flows/pull-request/shop.ts";
import { openShop, short } from "../../flows/push/shop.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const add = (parameters: string, name = "add") => `export function ${name}(${parameters}) {\n  return a;\n}\n`;
const use = (...calls: string[]) => `import { add } from "./add.ts";\n${calls.join("\n")}\n`;
const BASE = { "add.ts": add("a: number"), "a.ts": use("add(1);"), "b.ts": use("add(2);"), "c.ts": use("add(3);") };
const NEW_PARAMETER = { "add.ts": add("a: number, tax: number") };
const RENAME = { "add.ts": add("a: number", "sum") };
const MENDED = "export {};\n";
const nothing = () => undefined;

test.each([
  ["a new parameter", NEW_PARAMETER, "add.ts"],
  ["a renamed export", RENAME, undefined],
])("%s is one finding of a pull request until its last caller is mended", async (_, head, commentedOn) => {
  const { github, pull, push } = await shop({ base: BASE, head, script: nothing, impact: true });
  expect((await pull.run(GATED)).outputs["critical-count"]).toBe("1");
  expect(github.reviewComments.map(({ path }) => path)).toEqual(commentedOn ? [commentedOn] : []);
  expect(pull.inline()[0] ?? pull.summary()).toMatch(/Also at:.*\[`b\.ts:\d`\]\(\S+\/blob\/\w{40}\/b\.ts#L\d\)/);

  expect((await push({ "a.ts": MENDED, "b.ts": MENDED }, GATED)).outputs["critical-count"]).toBe("1");
  expect(github.reviewComments).toHaveLength(commentedOn ? 1 : 0);
  expect([pull.summary(), ...pull.inline()].join().replace(/<!--.*?-->/g, "")).not.toMatch(/fixed/i);
  expect(pull.summary().match(/(?<=\[`)[abc]\.ts/g)).toEqual(["c.ts"]);

  expect((await push({ "c.ts": MENDED }, GATED)).code).toBe(0);
  expect(pull.summary()).toContain("1 fixed");
});

test("a caller with a thread of its own keeps it when further calls break", async () => {
  const base = { "add.ts": BASE["add.ts"] };
  const head = { ...NEW_PARAMETER, "a.ts": use("add(1);") };
  const { pull, push } = await shop({ base, head, script: nothing, impact: true });
  await pull.run();
  const { outputs } = await push({ "a.ts": use("// Moved.", "add(1);"), "b.ts": use("add(2);", "add(3);") });
  expect(outputs["critical-count"]).toBe("2");
  expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed"), expect.not.stringContaining("`a.ts")]);
});

test.each(["terminal", "gate"])("at the %s, a dismissal covers the callers that it had and no other", async (door) => {
  const { box } = await sandboxWithModel(BASE, nothing);
  async function shownId() {
    if (door === "gate") return idIn((await callHook(box)).feedback);
    return (await box.report()).report.findings[0]?.id ?? "";
  }
  box.write(NEW_PARAMETER);
  expect((await box.quorum(["dismiss", await shownId(), "--reason", "Dead code."])).code).toBe(0);
  box.write({ "a.ts": MENDED, "b.ts": MENDED, "c.ts": use("// Moved.", "add(3);") });
  expect(await shownId()).toBe("");
  box.write({ "c.ts": use("add(4);") });
  expect(await shownId()).not.toBe("");
});

test("a group keeps the reviewer's fixes, and can be fixed and shown in full", async () => {
  const [quote] = NEW_PARAMETER["add.ts"].split("\n");
  const fix = quote.replace("tax: number", "tax = 0");
  const alsoAt = [{ file: "a.ts", line: 2 }];
  const onDefinition = { title: "`tax` has no default", file: "add.ts", line: 1, quote, fix, alsoAt };
  const title = "The call of `add` has too few arguments";
  const onCall = { title, file: "b.ts", line: 2, quote: "add(2);", fix: "add(2, 0);" };
  const { box } = await sandboxWithModel(BASE, finds(onDefinition, onCall));
  box.write(NEW_PARAMETER);
  const { findings } = (await box.report()).report;
  expect(findings).toMatchObject([{ file: "add.ts", line: 1, fix, support: "checked" }]);
  expect((await box.quorum(["show", findings[0].id])).stdout).toMatch(/requires `tax`.*add\(2, 0\);.*c\.ts:2/s);
  expect((await box.quorum(["fix"])).stdout).toContain("a.ts:2, b.ts:2, c.ts:2");
  expect((await box.report(["-r", "checks"])).report.findings).toEqual([]);
});

test.each([
  ["the first caller of a renamed export", RENAME, { "a.ts": MENDED }, true],
  ["every caller of a definition", NEW_PARAMETER, { "a.ts": MENDED, "b.ts": MENDED, "c.ts": MENDED }, false],
])("a pushed group is filed by what is left, when a later commit mends %s", async (_, change, later, isFiled) => {
  const { box, tracker, push } = await openShop(nothing, BASE);
  box.commit(change);
  const sha = box.git("rev-parse", "HEAD");
  box.commit(later);
  await push({ "commit-sha": sha, "min-models-for-fix-pr": 0 });
  const bodies = tracker.issues.filter(({ title }) => title.includes(short(sha))).map(({ body }) => body);
  expect(bodies).toEqual(isFiled ? [expect.stringContaining(`/blob/${sha}/c.ts#L1`)] : []);
});
