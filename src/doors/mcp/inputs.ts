import * as z from "zod";
import { AGENT_OPTIONS } from "../../flows/local/agent-request.ts";
import type { ChangeChoice } from "../../git/change/choose-change.ts";
import type { NamedOption } from "../../settings/options/table.ts";

const cwd = z.string().optional().describe("A folder of the repository. By default, where the server was started.");
const texts = z.array(z.string());

/** The compiler holds this to the library's `ChangeChoice`. */
export const CHANGE = {
  paths: texts.optional().describe("Only these files or folders."),
  staged: z.boolean().optional().describe("Only what is staged."),
  unstaged: z.boolean().optional().describe("Only what is not staged."),
  branch: z.boolean().optional().describe("All since this branch left the default branch, uncommitted work included."),
  whole: z.union([texts, z.boolean()]).optional().describe("These files as they stand, changed or not."),
  commit: z.string().optional().describe("One commit, against its first parent."),
  base: z.string().optional().describe("The commits since the merge base with this ref."),
  head: z.string().optional().describe("With `base`: the end of the range."),
} satisfies { [Key in keyof Required<ChangeChoice>]: z.ZodType<ChangeChoice[Key]> };

/** Where the table's words do not hold for a tool call. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  reviewers: "Some of the reviewers that the user has chosen, or `checks` for no model. Usually left out.",
  maxCost: "Lowers the most that this review may cost, in US dollars.",
};

function schemaOf({ key, type, description }: NamedOption): z.ZodType {
  // A list may also be one text in a settings file. A tool call has no need of that.
  const [schema = type.jsonSchema] = [type.jsonSchema.anyOf ?? []].flat();
  return z
    .fromJSONSchema(schema as z.core.JSONSchema.JSONSchema)
    .optional()
    .describe(DESCRIPTIONS[key] ?? description);
}

const settings = Object.fromEntries(AGENT_OPTIONS.map((option) => [option.key, schemaOf(option)]));

// Strict, so that a misspelt or forbidden option is refused and not passed over.
export const REVIEW_INPUT = z.strictObject({ ...CHANGE, cwd, ...settings });
export const IMPACT_INPUT = z.strictObject({ ...CHANGE, cwd });
export const FIX_INPUT = z.strictObject({
  ids: texts.optional().describe("Findings of the last review. By default, all that have a fix and are not dismissed."),
  cwd,
});
export const DISMISS_INPUT = z.strictObject({
  ids: texts.min(1).describe("Findings of the last review."),
  reason: z.string().trim().min(1).describe("Why they are wrong. The user sees this."),
  cwd,
});
