import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { quietly } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { shorten } from "../../base/text/text.ts";
import type { KnownFinding } from "../../finding/identity/follow.ts";
import { globMatcher } from "../../settings/excluded-by.ts";
import { itemsOf } from "../gather/rules/front-matter.ts";

/** What a person with write access said: why a finding is unwanted, or, without a finding, what to keep in mind. */
export type Lesson = Readonly<{ finding?: KnownFinding | undefined; file: string | null; reason: string }>;

/** A rule as a model or a person words it, before anything in it is checked. */
export type RuleDraft = Readonly<{ name: string; paths: readonly string[]; text: string; lessons: readonly Lesson[] }>;

export type ProposedRule = Readonly<{ file: string; paths: readonly string[]; text: string; content: string }>;

const LONGEST_RULE = 2000;
const SOURCES = "# Learned from the dismissal of ";

/** The ids of the findings that a rule file was learned from. */
export const learnedIn = (content: string): string[] =>
  content.split("\n").flatMap((line) => (line.startsWith(SOURCES) && line.match(/\b[0-9a-f]{8}\b/g)) || []);

const listed = (globs: readonly string[]): string => `[${globs.map((glob) => JSON.stringify(glob)).join(", ")}]`;

/** The draft's globs if the loader reads them back and they cover a file that it is about; else those files' folders. */
function scopeOf({ paths, lessons }: RuleDraft): readonly string[] {
  const files = unique(lessons.flatMap(({ file }) => file ?? []));
  const isSound = (globs: readonly string[]): boolean =>
    quietly(
      () =>
        itemsOf({ key: "paths", line: 1, lines: [listed(globs)] }).join("\n") === globs.join("\n") &&
        printable(globs.join()) === globs.join() &&
        (globs.length === 0 || files.length === 0 || files.some((file) => globMatcher(globs, { isLoose: true })(file))),
    ) === true;
  return isSound(paths) ? paths : unique(files.map(folderGlob));
}

/** A character that means something in a glob, or in a list of them, becomes one that matches any. */
export function folderGlob(file: string): string {
  const plain = file.replace(/[^\p{L}\p{N}./_@+-]/gu, "?");
  return plain.includes("/") ? `${posix.dirname(plain)}/**` : `/${plain}`;
}

/** The file for a rule, under a name that `isTaken` does not refuse. */
export function ruleFileOf(draft: RuleDraft, isTaken: (file: string) => boolean): ProposedRule {
  const words = draft.name
    .replace(/\.md$/i, "")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["learned"];
  const name = words.slice(0, 6).join("-").slice(0, 60);
  let file = `.quorum/rules/${name}.md`;
  for (let count = 2; isTaken(file); count++) file = `.quorum/rules/${name}-${count}.md`;

  const paths = scopeOf(draft);
  const ids = unique(draft.lessons.flatMap(({ finding }) => finding?.id.match(/^[0-9a-f]{8}$/) ?? []));
  const text = shorten(printable(draft.text).trim(), LONGEST_RULE);
  const sources = ids.length > 0 ? [SOURCES + ids.join(", ")] : [];
  const content = ["---", ...sources, `paths: ${listed(paths.length > 0 ? paths : ["**"])}`, "---", text, ""].join(
    "\n",
  );
  return { file, paths, text, content };
}
