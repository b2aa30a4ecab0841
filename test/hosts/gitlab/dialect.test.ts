import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeNote, gitLabDialect } from "../../../src/hosts/gitlab/dialect.ts";
import { markdownBlock, markdownLine, markdownProse } from "../../../src/render/markdown/text.ts";
import { quickActionsIn } from "../../support/gitlab/quick-actions.ts";

const PIECES = [
  ...[
    "/merge",
    "/APPROVE",
    "/cloſe",
    "/label ~bug",
    "/",
    "mer",
    "ge",
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\r\n",
    " ",
    "\t",
  ],
  ...[
    "```",
    "````",
    "~~~",
    "```js",
    "```suggestion",
    "`",
    ">>>",
    "<p>",
    "</p>",
    "<!--",
    "-->",
    "- ",
    "> ",
    "\\",
    "\u2028",
  ],
  ...["!1", "%next", "&1", "$1", "{+", "```glql"],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((pieces) => pieces.join(""));
const RENDERERS = [markdownProse, markdownLine, markdownBlock, (raw: string) => raw];
const part = fc.tuple(fc.constantFrom(...RENDERERS), text).map(([render, raw]) => render(raw));

test("no note holds a quick action, whatever fences its text opens or closes, and a second pass changes nothing", () => {
  let dangerous = 0;
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 3 }), (parts) => {
      const body = parts.join("\n\n");
      dangerous += Math.sign(quickActionsIn(body).length);
      expect(quickActionsIn(escapeNote(body))).toEqual([]);
      expect(escapeNote(escapeNote(body))).toBe(escapeNote(body));
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(dangerous).toBeGreaterThan(200);
});

test("references and queries stay text, while code and links keep their bytes", () => {
  const shown = (raw: string) => escapeNote(markdownProse(raw)).replaceAll("\u200b", "·").trim();
  expect(shown("See !12, &3, $4, ~bug, %next, @.me and `!12`.")).toBe(
    "See !·12, &amp;·3, \\$·4, \\~·bug, %·next, @·.me and `!12`.",
  );
  expect(shown("```glql\nassignee = currentUser()\n```")).toBe("```\nassignee = currentUser()\n```");
  const { linesUrl, suggestionLanguage } = gitLabDialect("https://gitlab.example.com/a/b");
  const link = `[x](${linesUrl("abc", "my docs/a.md", { line: 3, endLine: 5 })})`;
  expect(escapeNote(link)).toBe("[x](https://gitlab.example.com/a/b/-/blob/abc/my%20docs/a.md?plain=1#L3-5)");
  const code = markdownBlock("// a %b\n/* !1 */\n/usr/bin/env", "suggestion:-0+0");
  expect(escapeNote(code)).toBe(code);
  expect([101, 102].map(suggestionLanguage)).toEqual(["suggestion:-100+0", undefined]);
});
