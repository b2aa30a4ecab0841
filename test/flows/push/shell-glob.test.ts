import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesShellGlob } from "../../../src/flows/push/shell-glob.ts";

test.each([
  ["Merge*", "Merge branch 'a/b'", true],
  ["Merge*", "merge it", false],
  ["Merge*", "Do not Merge", false],
  ["build(deps)*", "build(deps): bump", true],
  ["build(deps)*", "builddeps", false],
  ["{a,b}", "a", false],
  ["v?.[0-9]*", "v1.2.3", true],
  ["[!a-c]x", "bx", false],
  ["[[:upper:]]*", "Fix", true],
  ["*\\[bot\\]", "renovate[bot]", true],
  ["[WIP*", "[WIP] Draft", true],
  ["?", "🙂", true],
  ["[z-a]", "m", false],
])("%s against %s is %s", (glob, text, expected) => expect(matchesShellGlob(text, glob)).toBe(expected));

const tricky = fc.string({ unit: fc.constantFrom(..."ab-]![^*?\\:(){}|.$+é🙂") });

test("no pattern throws, and an escaped text matches itself alone", () =>
  fc.assert(
    fc.property(tricky, tricky, (text, other) => {
      matchesShellGlob(text, other);
      const escaped = text.replace(/[*?[\\]/g, "\\$&");
      return matchesShellGlob(text, escaped) && matchesShellGlob(other, escaped) === (other === text);
    }),
    { seed: 1, numRuns: 1000 },
  ));
