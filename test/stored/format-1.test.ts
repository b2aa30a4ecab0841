// `format-1.json` is what the first release stored. It must open whole in every later one, so never write it anew.
import { expect, test } from "vitest";
import { callHook } from "../flows/gate/agent.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, OFF_BY_ONE, shop } from "../flows/pull-request/shop.ts";
import { sandboxWithModel } from "../support/fixtures.ts";
import { finds } from "../support/scripted-model.ts";
import STORED from "./format-1.json" with { type: "json" };
import { BASE, CHANGE, FINDINGS, INJECTION } from "./story.ts";

async function cloneWith(files: Record<string, object>) {
  const { box, model } = await sandboxWithModel(BASE, finds(...FINDINGS));
  box.write(CHANGE);
  for (const [name, data] of Object.entries(files)) box.write({ [`.git/quorum/${name}`]: JSON.stringify(data) });
  return { box, model };
}

test("dismissals are listed, hold after their code moves, and cover no second copy of it", async () => {
  const { box, model } = await cloneWith({ "dismissals.json": STORED.dismissals });
  expect((await box.quorum(["dismiss", "--list"])).stdout.match(/Only a test\./g)).toHaveLength(2);
  box.write({ "src/run.js": `// Jobs.\n${CHANGE["src/run.js"]}` });
  expect((await box.report()).report.findings).toMatchObject([{ title: OFF_BY_ONE.title }]);

  box.write({ "src/run.js": `function ping(cmd) {\n  ${INJECTION.quote}\n}\n${CHANGE["src/run.js"]}` });
  model.script = finds({ ...INJECTION, line: 2 });
  expect((await box.report()).report.findings).toMatchObject([
    { title: OFF_BY_ONE.title },
    { title: INJECTION.title, line: 2 },
  ]);
});

test("the last review's findings can be fixed and dismissed", async () => {
  const { box } = await cloneWith({ "last-review.json": STORED.lastReview });
  const { stdout: shown } = await box.quorum(["show"]);
  for (const { id } of STORED.lastReview.data.findings) expect(shown).toContain(id);
  const { id } = STORED.lastReview.data.findings.find(({ file }) => file === INJECTION.file);
  expect((await box.quorum(["dismiss", id])).code).toBe(0);
  expect((await box.quorum(["fix"])).code).toBe(0);
  expect(box.read("src/cart.js")).toBe(cart(GOOD_LINE));
  expect((await box.report()).report.dropped).toMatchObject([{ id, cause: "dismissed" }]);
});

test("the gate's count goes on", async () => {
  const { box } = await cloneWith({ "dismissals.json": STORED.dismissals });
  const data = { ...STORED.rounds.data, head: box.git("rev-parse", "HEAD") };
  box.write({ [`.git/quorum/gate/${STORED.conversation}/rounds.json`]: JSON.stringify({ ...STORED.rounds, data }) });
  expect((await callHook(box)).feedback).toMatch(/1 problem[\s\S]*src\/cart\.js:3/);
  expect((await callHook(box)).told).toContain("after 2 blocks");
});

test("a report merges with nothing lost", async () => {
  const { box } = await cloneWith({ "report.json": STORED.report });
  const { report } = await box.report(["merge", ".git/quorum/report.json"]);
  expect(report).toMatchObject({ findings: STORED.report.findings, coverage: STORED.report.coverage });
});

test("posted markers keep what was read, what is open and what was dismissed", async () => {
  const { model, github, pull, push } = await shop({ head: CHANGE, script: finds(...FINDINGS) });
  github.comments.push(...structuredClone(STORED.comments));
  github.reviewComments.push(...structuredClone(STORED.reviewComments));
  expect((await pull.run(GATED)).outputs["critical-count"]).toBe("2");
  expect(model.calls).toEqual([]);

  const shifted = { "src/cart.js": `// Cart.\n${cart(BAD_LINE)}`, "src/run.js": `// Jobs.\n${CHANGE["src/run.js"]}` };
  expect((await push(shifted, GATED)).outputs["critical-count"]).toBe("2");
  expect([github.reviews.length, pull.summaries().length]).toEqual([0, 1]);
  expect(pull.summary()).toContain("1 dismissed");
});
