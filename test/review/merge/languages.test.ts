import { expect, test } from "vitest";
import { isRewording } from "../../../src/finding/identity/rewording.ts";
import { merge } from "../../../src/review/merge/merge.ts";
import { found } from "../../support/found.ts";
import LINES from "./wordings.json" with { type: "json" };

// Each line of code has two defects, and each defect two wordings, as `title|description`.
const account = (text: string) => ({ title: text.split("|")[0], description: text.split("|")[1] });

test.each([
  ["de", 11],
  ["ja", 15],
])("in %s, wordings of one defect are joined, and two defects on one line never are", (language, least) => {
  const judge = (quote: string, a: string, b: string) => {
    const [first, second] = [found("a", { quote, ...account(a) }), found("b", { quote, ...account(b) })];
    return { isJoined: merge([first, second]).findings.length === 1, isRepeat: isRewording(first, second) };
  };
  const same = LINES.flatMap((line) => line[language].map(([a, b]) => judge(line.quote, a, b)));
  const different = LINES.flatMap(({ quote, [language]: [first, second] }) =>
    first.flatMap((a) => second.map((b) => judge(quote, a, b))),
  );
  expect(same.filter(({ isJoined }) => isJoined).length).toBeGreaterThanOrEqual(least);
  expect(same.filter(({ isRepeat }) => isRepeat).length).toBeGreaterThanOrEqual(3);
  expect(different.filter(({ isJoined, isRepeat }) => isJoined || isRepeat)).toEqual([]);
});
