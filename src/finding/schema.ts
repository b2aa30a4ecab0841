// The one declaration of a finding's fields. Its type, the reader of reports, the last review and a pull request's
// memory all derive from it. Give a new field a default, so that what was stored before it still opens.
// Import values from here only where stored data is read: a review does not load the schema library.
import * as z from "zod/mini";
import { CONFIDENCES, FLAWS, SEVERITIES, SUPPORTS } from "./levels.ts";

const orNull = <Type extends z.ZodMiniType>(type: Type) => z._default(z.nullable(type), null);
const text = z._default(z.string(), "");
const count = z._default(z.number(), 0);
const flag = z._default(z.boolean(), false);
const confidence = z._default(z.enum(CONFIDENCES), "medium");

const SOURCE = z.object({
  reviewer: z.string(),
  /** A lens, `callers` for the caller check, or null where it is not known. */
  lens: orNull(z.string()),
  title: text,
  confidence,
});

/** What a reviewer says about one problem. */
const CLAIM = z.object({
  severity: z.enum(SEVERITIES),
  confidence,
  category: z._default(z.string(), "bug"),
  title: z.string(),
  description: text,
  /** What goes wrong, for whom. */
  impact: orNull(z.string()),
  /** Relative to the repository's root. Only an unmatched finding, or one of a reply made elsewhere, can lack a file or a line. */
  file: orNull(z.string()),
  line: orNull(z.int()),
  /** Null for a single line. */
  endLine: orNull(z.int()),
  /** Other places of the same root cause. */
  alsoAt: z._default(z.array(z.object({ file: z.string(), line: z.int() })), []),
  /** Once grounded: the whole lines `line` to `endLine`, as they stand in the file, secrets masked. */
  quote: orNull(z.string()),
  /** Text that replaces the quoted lines. An empty string deletes them. */
  fix: orNull(z.string()),
  /** The file of the team's rule that it is a breach of. */
  rule: z.optional(z.string()),
  /** Under `language`: the same in English, by which findings are compared. It is not shown. */
  english: z.optional(z.object({ title: z.string(), description: text })),
});

/** A test that a reviewer wrote for a finding, and what came of running it. */
const PROOF = z.object({
  /** `reproduced`: it fails on the change, and passes with the fix or before the change. */
  status: z.enum(["reproduced", "not-reproduced", "not-run"]),
  /** Why it is not reproduced. For one that is, why its test was not cross-checked, if it was not. */
  reason: orNull(z.string()),
  /** The test, or the last one that was run. */
  file: orNull(z.string()),
  content: orNull(z.string()),
  /** What runs it, in `folder`. */
  command: z._default(z.array(z.string()), []),
  folder: text,
  /** How it ended on the change, secrets masked. */
  output: text,
  /** The tested fix, if there is one, and how many neighbouring tests pass with it as they did without. */
  edits: z._default(z.array(z.object({ file: z.string(), line: z.int(), quote: z.string(), fix: z.string() })), []),
  neighbours: z._default(z.int(), 0),
});

/** @internal */
export const FINDING = z.object({
  /** Survives lines moving above the finding. */
  id: z.string(),
  ...CLAIM.shape,
  /**
   * `agreed`: found by two or more reviewers on their own. `verified`: found by one, confirmed by another.
   * `checked`: proven by a built-in check. `single`: one reviewer's word.
   */
  support: z.enum(SUPPORTS),
  confirmedBy: orNull(z.string()),
  /** Each reviewer's own report of it. */
  sources: z.array(SOURCE).check(z.minLength(1)),
  /** How the cross-check ended, or null if there was none. `confirmed` on a `single` finding reads "rechecked". */
  crossCheck: orNull(z.enum(["confirmed", "unsure", "downgraded", "failed"])),
  /** Who made the cross-check, and its reasoning, where it confirmed the finding or was unsure. */
  crossCheckNote: z.optional(z.object({ reviewer: z.string(), reason: z.string() })),
  /** The severity before the cross-check lowered it. */
  originalSeverity: orNull(z.enum(SEVERITIES)),
  /** The quote is of lines that the change deleted; `line` is where they stood. Such a finding has no fix. */
  deleted: flag,
  /** The reviewer's quote is not in the file, so the place is the likeliest one. Such a finding has no fix. */
  unmatched: flag,
  /** Why the reviewer's fix is not offered, if it failed the check. */
  fixFlaw: z.optional(z.enum(FLAWS)),
  /** Null unless a proof was asked for. */
  proof: orNull(PROOF),
  /** Numbered lines around it. */
  excerpt: orNull(z.object({ firstLine: z.int(), lines: z.array(z.string()) })),
});

/** @internal */
export const REVIEWER = z.object({
  name: z.string(),
  status: z.enum(["ok", "failed", "skipped"]),
  /** Why it failed or was skipped. With `ok`, which of its calls failed, if any did. */
  reason: orNull(z.string()),
  calls: count,
  /** Replies that came from the cache; they are not among `calls`. */
  cachedCalls: count,
  inputTokens: count,
  outputTokens: count,
  /** Null when the price is unknown. */
  costUsd: orNull(z.number()),
  ms: count,
});

// The types come from functions, whose results the published declarations spell out. So a program that uses the
// library needs no schema library of its own, as it would with `z.infer`.
export const parseFinding = (value: unknown) => FINDING.safeParse(value).data;
const parseClaim = (value: unknown) => CLAIM.parse(value);
const parseReviewer = (value: unknown) => REVIEWER.parse(value);

type DeepReadonly<T> = { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

export type Claim = DeepReadonly<ReturnType<typeof parseClaim>>;
export type ReviewerRecord = Readonly<ReturnType<typeof parseReviewer>>;
export type Finding = DeepReadonly<NonNullable<ReturnType<typeof parseFinding>>>;
