import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdownForecast, renderMarkdownReport } from "../../src/render/markdown/report.ts";
import { markdownBlock, markdownCode, markdownLine, markdownProse, tableCell } from "../../src/render/markdown/text.ts";
import { FORECAST, FULL_REPORT, reportSaying } from "./sample-report.ts";

const parser = new MarkdownIt({ html: true });
const tokensOf = (markdown: string) => parser.parse(markdown, {}).flatMap((token) => token.children ?? token);
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 3000 });

const PIECES = [
  ..."`\\|<>[]()!*_~#@&$:-=+ \n\t\rax1.",
  ..."\n\n,```,\n```\n,\n~~~,    ,\n- ,\n1. ,\n> ,\n---,\n| - |,\n```suggestion\n,</details>,&#64;a,@someone,#12".split(
    ",",
  ),
  ..."<img src=x>,![a](http://a.test/i.png),http://a.test/,www.a.test,\n[a]: http://a.test\n,<!-- quorum:x -->".split(
    ",",
  ),
];
const foreign = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));

const HARMLESS = /^(text|softbreak|code_inline|fence|(paragraph|bullet_list|ordered_list|list_item)_(open|close))$/;

test("foreign prose gives only text, code and lists, and leaves what follows alone", () => {
  holds(
    fc.property(foreign, fc.constantFrom("", "Impact: "), (text, label) => {
      const markdown = `${label}${markdownProse(text)}\n\n# End`;
      const tokens = tokensOf(markdown);
      expect(tokens.splice(-3).map(({ type }) => type)).toEqual(["heading_open", "text", "heading_close"]);
      expect(tokens.filter(({ type, info }) => !HARMLESS.test(type) || info === "suggestion")).toEqual([]);
      const outsideCode = tokens.map(({ type, content }) => (type === "text" ? content : " ")).join("");
      expect(outsideCode).not.toMatch(/@\w|#\d|:\/\/|www\./);
      expect(markdown).not.toContain("<!-- quorum");
    }),
  );
});

test("a line or a path stays in its table cell", () => {
  holds(
    fc.property(foreign, fc.constantFrom(markdownLine, markdownCode), (text, quote) => {
      const tokens = parser.parse(`| a | b |\n| - | - |\n| ${tableCell(quote(text))} | end |`, {});
      const [cell, last] = tokens.filter(({ type }) => type === "inline").slice(2);
      expect(last.content).toBe("end");
      expect(cell.children.filter(({ type }) => !HARMLESS.test(type))).toEqual([]);
    }),
  );
});

test("a block holds exactly its text", () => {
  holds(
    fc.property(foreign, (text) => {
      fc.pre(text !== "" && !/\r|quorum/.test(text));
      expect(tokensOf(markdownBlock(text)).map(({ type, content }) => [type, content])).toEqual([
        ["fence", `${text}\n`],
      ]);
    }),
  );
});

test("a whole report gains no HTML, link, image or heading from its texts", () => {
  const structure = (text: string) =>
    tokensOf(renderMarkdownReport(reportSaying(text)))
      .map(({ type }) => type)
      .filter((type) => /html|link|image|heading|table|td|quote|hr/.test(type));
  const usual = structure("plain");
  fc.assert(
    fc.property(foreign, (text) => void expect(structure(text)).toEqual(usual)),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [
    "Call `a<b>(c | d)` on List<T> & retry_count",
    "Call <code>a&lt;b&gt;(c | d)</code> on List&lt;T&gt; &amp; retry_count",
  ],
  ["__init__ takes *args, **kwargs and a[0](x)", "__init__ takes *args, **kwargs and a[0](x)"],
  ["See https://a.test/x_y_.", "See <code>https://a.test/x_y_</code>."],
  ["It costs $5 in std::map::find at C:\\tmp", "It costs $5 in std::map::find at C:\\tmp"],
])("%s reads as it was written", (text, html) => {
  expect(parser.renderInline(markdownLine(text))).toBe(html);
});

test("lists and code blocks stay", () => {
  expect(markdownProse("Steps:\n1. open\n2. run\n   ```js\n   if (a) b();\n   ```\nDone")).toBe(
    "Steps:\n1. open\n2. run\n```js\nif (a) b();\n```\nDone",
  );
});

test("shows a whole report and a dry run", async () => {
  await expect(`${renderMarkdownReport(FULL_REPORT)}\n`).toMatchFileSnapshot("golden/report.markdown");
  await expect(`${renderMarkdownForecast(FORECAST)}\n`).toMatchFileSnapshot("golden/dry-run.markdown");
});
