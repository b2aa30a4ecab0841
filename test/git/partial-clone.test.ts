import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { at } from "../code/support.ts";
import { callHook } from "../flows/gate/agent.ts";
import { sandboxWithModel } from "../support/fixtures.ts";
import { completion } from "../support/scripted-model.ts";

const price = (parameters: string) => `export function price(${parameters}) {\n  return 1;\n}\n`;
const caller = 'import { price } from "../app/price";\nprice(1);\n';
const many = (count: number, name: (index: number) => string, step = 0) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), `export const n = "${name(at)} ${step}";\n`]));

const searches = ({ stage, body }) => {
  if (stage !== "review" || body.messages.some(({ role }) => role === "tool")) return undefined;
  const call = { id: "one", type: "function", function: { name: "search", arguments: '{"text": "price("}' } };
  return completion({ content: null, tool_calls: [call] });
};

/** A blobless clone with only `app/` checked out, and an edit there that breaks a caller inside it and one outside. */
async function sparseClone(others = many(30, (index) => `far/${index}.ts`)) {
  const { box, model } = await sandboxWithModel(
    { "app/price.ts": price("a: number"), "app/use.ts": caller, "far/use.ts": `${caller}\n`, ...others },
    searches,
  );
  box.commit(many(20, (index) => `docs/${index}.txt`));
  box.commit(many(20, (index) => `docs/${index}.txt`, 1));
  box.git("config", "uploadpack.allowFilter", "true");
  const origin = join(box.folder, "origin");
  renameSync(box.root, origin);
  box.write({ "../repo/.keep": "" });
  box.write({ ".keep": null });
  box.git("clone", "-q", "--filter=blob:none", "--sparse", pathToFileURL(origin).href, ".");
  box.git("sparse-checkout", "set", "app");
  box.write({ "app/price.ts": price("a: number, b: number") });
  const trace = join(box.folder, "trace");
  box.env.GIT_TRACE = trace;
  function fetches() {
    const count = existsSync(trace) ? readFileSync(trace, "utf8").match(/built-in: git fetch /g)?.length : 0;
    rmSync(trace, { force: true });
    return count ?? 0;
  }
  return { box, model, origin, fetches };
}

test("the code that a sparse clone lacks comes in one fetch, and stays for the next run", async () => {
  const { box, model, fetches } = await sparseClone();
  const [broken, ...others] = (await box.report()).report.findings;
  expect([broken.alsoAt.map(at), others]).toEqual([["app/use.ts:2", "far/use.ts:2"], []]);
  expect(fetches()).toBe(1);
  expect(JSON.stringify(model.calls)).toContain("were not searched");
  expect((await callHook(box, "git commit -am Edit")).feedback).toContain("far/use.ts:2");
  expect(fetches()).toBe(0);
});

test("the files of an old commit come in one fetch", async () => {
  const { box, fetches } = await sparseClone();
  const { report } = await box.report(["--commit", "HEAD"]);
  expect([report.coverage.reviewed.length, fetches()]).toEqual([20, 1]);
});

test("without its remote, a sparse clone is reviewed as far as it is there, and says so", async () => {
  const { box, origin } = await sparseClone();
  rmSync(origin, { recursive: true });
  const { report } = await box.report();
  expect(report.findings.map(at)).toEqual(["app/use.ts:2"]);
  expect(report.notices.join()).toContain("31 files that this partial clone lacks");
  expect(await box.quorum(["--commit", "HEAD"])).toMatchObject({ code: 2, stderr: expect.stringContaining("partial") });
});

test("a great deal of absent code is not fetched", async () => {
  const { box, fetches } = await sparseClone(many(2000, (index) => `far/${index}.ts`));
  const { report } = await box.report(["impact"]);
  expect([report.breaks.map(at), fetches()]).toEqual([["app/use.ts:2"], 0]);
  expect(report.unanalysed[0].reason).toContain("2,001 files");
});
