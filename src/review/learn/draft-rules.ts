import { unique } from "../../base/collections.ts";
import { oneLine, shorten } from "../../base/text/text.ts";
import { type Asked, askReviewer, type Request } from "../ask.ts";
import type { Outcome } from "../calls/call.ts";
import { fitRules } from "../gather/rules/fit-rules.ts";
import type { Rule } from "../gather/rules/load-rules.ts";
import { closedObject, paragraphs, section } from "../prompts/compose.ts";
import LEARN from "../prompts/learn.md";
import { fieldsOf, textOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";
import { shownPath } from "../source/hunks.ts";
import type { Workspace } from "../workspace.ts";
import type { Lesson, RuleDraft } from "./rule-file.ts";

const ROOM_FOR_RULES = 4000;
const MOST_FOLDERS = 60;

const SCHEMA = closedObject({
  rules: {
    type: "array",
    items: closedObject({
      lessons: { type: "array", items: { type: "integer" } },
      rule: { type: "string" },
      paths: { type: "array", items: { type: "string" } },
      name: { type: "string" },
    }),
  },
});

async function describe({ source, masker }: Workspace, { finding, file, reason }: Lesson): Promise<string> {
  const text = async (whole: string, length: number): Promise<string> => shorten(await masker.mask(whole), length);
  // A finding quotes its file, which an exclusion may keep from the models.
  const isShown = file !== null && source.isVisible(file);
  const about = finding && (isShown || file === null) ? finding : undefined;
  return [
    isShown && `File: ${shownPath(file)}`,
    about && `Finding: ${await text(about.title, 200)}\n${await text(about.description, 400)}`,
    about?.quote && `Code:\n${await text(about.quote, 300)}`,
    reason ? `The team says: ${await text(reason, 2000)}` : "No reason was given.",
  ]
    .filter(Boolean)
    .join("\n");
}

function readDrafts(reply: string, lessons: readonly Lesson[]): RuleDraft[] | { failure: string } {
  const found = findJson(reply, (value) => Array.isArray(fieldsOf(value).get("rules")));
  if ("failure" in found) return found;
  const listIn = (value: unknown, key: string): unknown[] => [fieldsOf(value).get(key) ?? []].flat();
  const drafts = listIn(found.value, "rules").map(
    (rule): RuleDraft => ({
      name: textOf(fieldsOf(rule), "name", "title") ?? "",
      text: textOf(fieldsOf(rule), "rule", "text") ?? "",
      paths: listIn(rule, "paths").map((glob) => oneLine(String(glob), 200)),
      lessons:
        lessons.length === 1 ? lessons : listIn(rule, "lessons").flatMap((number) => lessons[Number(number) - 1] ?? []),
    }),
  );
  // A rule that rests on no lesson is the model's own idea.
  const backed = drafts.filter(({ text, lessons }) => text && lessons.length > 0);
  return backed.length === 0 && drafts.length > 0 ? { failure: "No rule in the reply names its lessons." } : backed;
}

/** Asks for the rules that these lessons teach, beyond the `known` ones. */
export const draftRules = (
  request: Request,
  lessons: readonly Lesson[],
  known: readonly Rule[],
): Promise<Asked<Outcome<RuleDraft[]>>> =>
  askReviewer<RuleDraft[]>(request, async (workspace) => {
    const { source, masker } = workspace;
    const files = unique(lessons.flatMap(({ file }) => file ?? []));
    // Reading their files teaches the masker the secrets that a reason may repeat.
    await source.show(files);
    const folders = unique((await source.tree.list()).flatMap((path) => /^(?:[^/]+\/){1,2}/.exec(path) ?? []));
    const related = known.filter(
      ({ reader, covers }) => reader === "review" && (files.length === 0 || files.some(covers)),
    );
    const described = await Promise.all(lessons.map((lesson) => describe(workspace, lesson)));
    return {
      instructions: LEARN.trim(),
      prompt: paragraphs(
        section("Some of the repository's folders", folders.slice(0, MOST_FOLDERS).map(shownPath).join("\n")),
        section("Rules that the team has", await masker.mask(fitRules(related, files, ROOM_FOR_RULES).text)),
        ...described.map((text, index) => section(`Lesson ${index + 1}`, text)),
      ),
      schema: SCHEMA,
      read: (reply) => readDrafts(reply, lessons),
    };
  });
