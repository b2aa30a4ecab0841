import { closedObject } from "../prompts/compose.ts";
import { fieldsOf, meansNothing, textOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";
import type { TestFile } from "./languages/language.ts";

export type WantedEdit = Readonly<{ file: string; quote: string; fix: string }>;

/** `fix` replaces the finding's quoted lines, and `edits` replace any others. */
export type WrittenTest = TestFile & Readonly<{ fix: string | undefined; edits: readonly WantedEdit[] }>;

/** A reviewer may find that no honest test can fail. */
export type ProofReply = WrittenTest | Readonly<{ declined: string }>;

const TEXT = { type: "string" };
const TEXT_OR_NULL = { type: ["string", "null"] };

export const PROOF_SCHEMA = closedObject({
  reason: TEXT,
  file: TEXT_OR_NULL,
  content: TEXT_OR_NULL,
  command: { type: "array", items: TEXT },
  fix: TEXT_OR_NULL,
  edits: { type: "array", items: closedObject({ file: TEXT, quote: TEXT, fix: TEXT }) },
});

const pathOf = (value: unknown): string => String(value).trim().replace(/^\.\//, "");
const codeOf = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() && !meansNothing(value) ? value : undefined;

export function readProofReply(text: string): ProofReply | { failure: string } {
  const found = findJson(text, (value) => fieldsOf(value).has("file") && fieldsOf(value).has("content"));
  if ("failure" in found) return found;
  const fields = fieldsOf(found.value);
  const [file, content] = [codeOf(fields.get("file")), codeOf(fields.get("content"))];
  if (!file || !content) return { declined: textOf(fields, "reason") ?? "" };
  const command = fields.get("command");
  const edits = [fields.get("edits") ?? []].flat().map(fieldsOf);
  return {
    file: pathOf(file),
    content: content.endsWith("\n") ? content : `${content}\n`,
    command: Array.isArray(command) ? command.map(String) : String(command).split(/\s+/),
    fix: codeOf(fields.get("fix")),
    edits: edits.map((edit) => ({
      file: pathOf(edit.get("file")),
      quote: codeOf(edit.get("quote")) ?? "",
      fix: codeOf(edit.get("fix")) ?? "",
    })),
  };
}
