import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { OMITTED, omitData } from "../../../src/review/source/omit-data.ts";
import { SECRET } from "../../flows/gate/agent.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const blob = (seed: string, bytes: number) =>
  createHash("shake256", { outputLength: bytes }).update(seed).digest("base64");
const cell = (source: string[], outputs: object[] = [], execution_count = 1) => ({
  cell_type: "code",
  execution_count,
  metadata: {},
  outputs,
  source,
});
const plot = (seed: string) => ({ data: { "image/png": blob(seed, 900_000) }, output_type: "display_data" });
const printed = (...text: string[]) => ({ name: "stdout", output_type: "stream", text });
const notebook = (cells: object[], indent = 1) => `${JSON.stringify({ cells, nbformat: 4 }, null, indent)}\n`;
const lineOf = (text: string, part: string) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const about = (file: string, quote: string, fix: string) => ({
  title: `Bug in ${file}`,
  description: "Wrong.",
  file,
  quote,
  fix,
});

test("a notebook is reviewed without its outputs, on the lines of the real file", async () => {
  const before = notebook([cell(["draw(x)"], [plot("a")]), cell(["n = len(x)\n", "mean = sum(x) / n"])]);
  const rows = printed(...Array(6000).fill("PRINTED\n"), SECRET.replaceAll('"', "'"));
  const after = notebook([cell(["draw(x)"], [plot("b"), rows], 7), cell(["n = len(x)\n", "mean = sum(x) / (n - 1)"])]);
  const bug = about("a.ipynb", "mean = sum(x) / (n - 1)", "mean = sum(x) / n");
  const { box, model } = await sandboxWithModel({ "a.ipynb": before, "rerun.ipynb": before }, finds(bug));
  box.write({
    "a.ipynb": after,
    "rerun.ipynb": before.replace(blob("a", 900_000), blob("c", 9000)),
    "flat.ipynb": notebook([cell(["flat(x)"], [printed("PRINTED"), plot("d")])], 0),
  });
  const { report } = await box.report();
  expect([report.status, report.coverage.reviewed, report.changedLines]).toEqual([
    "reviewed",
    ["a.ipynb", "flat.ipynb"],
    3,
  ]);
  expect(report.findings.map(({ line }) => line).sort()).toEqual([lineOf(after, "ghp_"), lineOf(after, "n - 1")]);
  expect(model.calls[0].text).toContain("flat(x)");
  expect(model.calls[0].text).not.toContain("PRINTED");
  expect(model.calls[0].text.length).toBeLessThan(10_000);
});

test("a file is reviewed without its embedded data, and no fix is offered on such a line", async () => {
  const image = `<img src="data:image/png;base64,${blob("a", 1_000_000)}" onclick="go(id)">`;
  const { box, model } = await sandboxWithModel(
    {},
    finds(about("a.html", 'onclick="go(id)"', 'onclick="go(key)"'), about("b.py", "load(DATA, 0)", "load(DATA, 1)")),
  );
  const wrapped = blob("b", 20_000).replace(/.{76}/g, "$&\n");
  const python = `KEY = b"${blob("c", 5000)}"\nDATA = """\n${wrapped}\n"""\nload(DATA, 0)\n`;
  box.write({ "a.html": `<body>\n${image}\n</body>\n`, "b.py": python });
  const { report } = await box.report();
  expect(report.status).toBe("reviewed");
  expect(Object.fromEntries(report.findings.map(({ file, line, fix }) => [file, [line, fix]]))).toEqual({
    "a.html": [2, null],
    "b.py": [lineOf(python, "load("), "load(DATA, 1)"],
  });
  expect(model.calls[0].text).toContain(`2+ <img src="data:image/png;base64,${OMITTED}" onclick`);
  expect(model.calls[0].text.length).toBeLessThan(10_000);
});

test("a cell may be quoted as code, and a fix that would break the notebook's JSON is not offered", async () => {
  const text = notebook([cell(['rows = load("a.csv")\n', 'save(rows, "a.csv")\n', "done()"])]);
  const bug = about(
    "a.ipynb",
    'rows = load("a.csv")\nsave(rows, "a.csv")',
    'rows = load("a.csv")\nsave(rows, "b.csv")',
  );
  const { box } = await sandboxWithModel({}, finds(bug));
  box.write({ "a.ipynb": text });
  const line = lineOf(text, "load(");
  expect((await box.report()).report.findings).toMatchObject([{ line, endLine: line + 1, fix: null }]);
});

test("any notebook keeps its line count and every line of its cells, and loses every output", () => {
  const texts = (mark: string) =>
    fc.array(
      fc.string({ unit: "binary" }).map((text) => mark + text),
      { maxLength: 4 },
    );
  const cells = fc.array(fc.tuple(texts('KEPT "outputs": ['), texts('GONE ], "source": [')), { maxLength: 5 });
  fc.assert(
    fc.property(cells, fc.integer({ min: 0, max: 4 }), (parts, indent) => {
      const lines = notebook(
        parts.map(([source, text]) => cell(source, [printed(...text)])),
        indent,
      ).split("\n");
      const shown = omitData("a.ipynb", lines);
      expect(shown).toHaveLength(lines.length);
      expect(shown.join()).not.toContain("GONE");
      for (const source of parts.flatMap(([source]) => source)) {
        const written = JSON.stringify(source);
        expect(shown[lines.findIndex((line) => line.includes(written))]).toContain(written);
      }
    }),
    { seed: 11 },
  );
});
