import { groupBy, unique } from "../../../base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../../base/files/file-kinds.ts";
import { widened } from "../../../base/text/enclosing.ts";
import type { Edit, FileDiff } from "../../../git/change/file-diff.ts";
import { fieldsIn } from "../../source/fields.ts";
import type { FieldUse } from "../../source/find-definitions.ts";
import { linesIn, newRangeOf, removedBy, type ShownFile } from "../../source/hunks.ts";
import type { Source } from "../../source/source.ts";
import { aroundCall } from "./call-sites.ts";
import type { Lead } from "./lead.ts";

/** A use of a field elsewhere, and the edits of `diff` that touch that field. */
export type RelatedUse = FieldUse & Readonly<{ diff: FileDiff; edits: readonly Edit[]; worth: number }>;

const MOST_FIELDS = 30;
/** With more uses than this, a few of them say little about the rest. */
const MOST_USES = 8;

/** Where the fields that the change reads are set, and where those that it sets are used. Best first. */
export async function findFieldUses(source: Source, diffs: readonly FileDiff[]): Promise<RelatedUse[]> {
  const code = diffs.filter(({ path }) => SOURCE_FILE.test(path) && !TEST_FILE.test(path));
  const touched = code.flatMap((diff) =>
    diff.edits.flatMap((edit) =>
      [...linesIn(diff.newLines, newRangeOf(edit)), ...removedBy(diff, edit)]
        .flatMap(fieldsIn)
        .map((field) => ({ ...field, diff, edit })),
    ),
  );
  const names = unique(touched.map(({ name }) => name)).slice(0, MOST_FIELDS);
  const found = await source.fieldUses(names, unique(code.map(({ path }) => path)));
  const usesOf = groupBy(found, ({ name }) => name);
  return [...groupBy(touched, ({ name, diff }) => `${name} ${diff.path}`).values()]
    .flatMap((own) => {
      const [first] = own;
      const isSet = own.some(({ isWrite }) => isWrite);
      const uses = (usesOf.get(first?.name ?? "") ?? []).filter(
        (use) => !TEST_FILE.test(use.file) && (isSet || use.isWrite),
      );
      if (!first || uses.length > MOST_USES) return [];
      const edits = own.map(({ edit }) => edit);
      return uses.map((use, turn) => ({ ...use, diff: first.diff, edits, worth: 6.5 / (1 + turn / 6) }));
    })
    .sort((a, b) => b.worth - a.worth);
}

/** None if the file may not be seen. */
export function fieldLeads({ name, line, isWrite, edits, worth }: RelatedUse, file: ShownFile | undefined): Lead[] {
  if (!file) return [];
  const note = `${isWrite ? "sets" : "reads"} a field named ${name}`;
  const [ranges, brief] = [aroundCall(file, line), [widened({ line, endLine: line })]];
  return [{ kind: "definition", file, ranges, brief, note, worth, concerns: (edit) => edits.includes(edit) }];
}
