import { isMap, isNode, isSeq, parseDocument } from "yaml";
import * as z from "zod/mini";
import { messageOf, QuorumError } from "../../base/errors.ts";
import { parseJson } from "../../base/text/json.ts";
import { countIn, formatNumber, oneLine } from "../../base/text/text.ts";
import { CODE_MARK } from "../identity/mark-schema.ts";
import { SEVERITIES } from "../levels.ts";
import { MAX_TEAM_FILE_BYTES, TEAM_FILE, TEAM_FILE_VERSION, type TeamDismissal } from "./team-dismissal.ts";

const filled = z.string().check(z.trim(), z.minLength(1));
const ENTRY = z.object({
  id: z.string().check(z.trim(), z.toLowerCase(), z.regex(/^[0-9a-f]{8}$/)),
  file: z.string(),
  title: filled,
  reason: filled,
  match: z.pipe(
    z.pipe(z.string(), z.transform(parseJson)),
    z.object({
      quote: z.nullable(z.string()),
      description: z.string(),
      line: z.optional(z.nullable(z.int())),
      endLine: z.optional(z.nullable(z.int())),
      alsoAt: z.optional(z.array(z.object({ file: z.string(), line: z.int() }))),
      severity: z.optional(z.enum(SEVERITIES)),
      fix: z.optional(z.nullable(z.string())),
      deleted: z.optional(z.boolean()),
      english: z.optional(z.object({ title: z.string(), description: z.string() })),
      mark: z.optional(CODE_MARK),
      isChecked: z.optional(z.boolean()),
      dismissedAt: z.string(),
    }),
  ),
});

/** An entry, and the lines that it takes up, counted from 0 and with both ends included. */
export type PlacedEntry = Readonly<{ entry: TeamDismissal; first: number; last: number }>;

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Throws a `QuorumError` for any fault: half a file may hold a dismissal that its other half takes back. */
export function readTeamFile(written: string): PlacedEntry[] {
  const refuse = (problem: string, nextStep: string): QuorumError =>
    new QuorumError(`${TEAM_FILE} ${problem}.`, nextStep);
  if (written.length > MAX_TEAM_FILE_BYTES)
    throw refuse(`is over ${formatNumber(MAX_TEAM_FILE_BYTES)} characters`, "Delete entries whose code is gone.");
  if (written.includes("\0")) throw refuse("holds NUL bytes", "Save it as UTF-8.");
  const text = withPlainLineEnds(written);
  let [counted, line] = [0, 0];
  /** Offsets must not decrease from one call to the next. */
  function lineAt(offset: number): number {
    line += countIn(text.slice(counted, offset), "\n");
    counted = offset;
    return line;
  }

  const conflict = /^(<{7}|={7}|>{7})(\s|$)/m.exec(text);
  if (conflict) {
    throw refuse(
      `holds a merge conflict at line ${lineAt(conflict.index) + 1}`,
      "Keep the entries of both sides, and delete the markers.",
    );
  }
  // Without types, an id such as 12345e78 stays text. Keeping both sides of a merge may repeat a key.
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  const notYaml = (cause: string): QuorumError =>
    refuse(`is not valid YAML: ${oneLine(cause.replace(/:?\n.*/s, ""), 200)}`, "Mend that line.");
  if (document.errors[0]) throw notYaml(document.errors[0].message);
  const { contents } = document;
  if (contents === null) return [];
  const version = isMap(contents) ? Number(contents.get("version")) : Number.NaN;
  if (version > TEAM_FILE_VERSION)
    throw refuse(`has format version ${version}, and this Quorum reads version ${TEAM_FILE_VERSION}`, "Update Quorum.");
  const restore = "Mend it, or restore it from git.";
  if (!isMap(contents) || version !== TEAM_FILE_VERSION)
    throw refuse(`lacks \`version: ${TEAM_FILE_VERSION}\``, restore);

  return contents.items.flatMap(({ key, value }) => {
    const name = String(key);
    if (name === "version" || (name === "dismissals" && /^(|null|~)$/.test(String(value ?? "")))) return [];
    if (name !== "dismissals" || !isSeq(value)) {
      const at = `line ${lineAt(key.range[0]) + 1}`;
      throw refuse(`has \`${oneLine(name, 40)}\` at ${at}, where the list \`dismissals\` belongs`, restore);
    }
    return value.items.filter(isNode).map((item): PlacedEntry => {
      const first = lineAt(item.range?.[0] ?? counted);
      let fields: unknown;
      try {
        fields = item.toJS(document);
      } catch (error) {
        throw notYaml(messageOf(error));
      }
      const { data, error } = ENTRY.safeParse(fields);
      if (!data) {
        throw refuse(
          `has an entry at line ${first + 1} without a valid \`${String(error.issues[0]?.path[0] ?? "id")}\``,
          "Delete that entry, and write it anew with `quorum dismiss ID --team --reason …`.",
        );
      }
      const lastValue = isMap(item) ? item.items.at(-1)?.value : item;
      const end = (isNode(lastValue) && lastValue.range?.[1]) || counted + 1;
      const { match, file, ...shown } = data;
      return { entry: { ...match, ...shown, file: file || null }, first, last: lineAt(end - 1) };
    });
  });
}
