// The time to read hostile replies of a tenth of the size limit, and of all of it: npx tsx bench/merge-replies.ts
import { readReply } from "../src/review/reply/read-reply.ts";
import { MAX_REPLY_BYTES } from "../src/reviewers/reviewer.ts";

const inField = (key: string, unit: string) => [`{"findings": [{"description": "x", "${key}": "`, unit, 'x"}]}'];

/** What comes first, what is repeated, and what comes last. */
const SHAPES = [
  ...["{", "[", "[]", '{"', '{"a":', "{a:`", "{ ", " ", "<think>", "</think>", "`<think>", "{a:'", "x"].map((unit) => [
    "x",
    unit,
    "x",
  ]),
  ["{", " ", "x"],
  ["{", "a", ""],
  ['{"a": "', '" ', "}"],
  ['{"a": "', "\\", '"}'],
  ["", '{"findings": []}\n', ""],
  ["", `{"a": [${"1 ".repeat(30_000)}]}\n`, ""],
  ["", `{"a": "${'x" '.repeat(20_000)}"}\n`, ""],
  ["", `{"a": ${"[".repeat(20_000)}${"]".repeat(20_000)},}\n`, ""],
  ['{"findings": [', "0,", "0]}"],
  ['{"findings": [', "{},", "{}]}"],
  ['{"findings": [', '{"title":"x"},', "0]}"],
  ['{"findings": [], "summary": "', "i cannot the ", '"}'],
  ...[" ", "<", ":1", "1", "critical "].flatMap((unit) =>
    ["title", "body", "file", "line", "severity"].map((key) => inField(key, unit)),
  ),
];

function time([before, unit, after]: string[], bytes: number): number {
  const text = before + unit.repeat((bytes - 100) / unit.length) + after;
  const start = performance.now();
  readReply(text);
  return Math.round(performance.now() - start);
}

const rows = SHAPES.map((shape) => ({
  shape: shape.map((part) => part.slice(-16)).join(" … "),
  "ms at a tenth": time(shape, MAX_REPLY_BYTES / 10),
  "ms at the limit": time(shape, MAX_REPLY_BYTES),
}));
console.log(`The slowest of ${rows.length} shapes:`);
console.table(rows.sort((a, b) => b["ms at the limit"] - a["ms at the limit"]).slice(0, 6));
