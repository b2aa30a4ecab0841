import { LENSES, SEVERITIES } from "../../finding/report.ts";
import { EFFORTS } from "../effort.ts";
import { priceEntry } from "../stated-price.ts";
import {
  amount,
  COMMAS_OR_LINES,
  listType,
  oneOf,
  option,
  optional,
  text,
  type ValueType,
  wholeNumber,
  yesOrNo,
} from "./option.ts";

const FORMATS = ["text", "json", "markdown", "sarif", "rdjson", "gitlab"] as const;

/** A comma inside quotes belongs to a `command:` reviewer's arguments. */
const BETWEEN_REVIEWERS = /\r?\n|,(?=(?:[^"']|"[^"]*"|'[^']*')*$)/;

const languageName: ValueType<string> = {
  ...text,
  expected: "the name or code of a language, such as `German` or `ja`",
  read: (raw) => text.read(raw)?.match(/^\p{L}[\p{L}\p{M}\d (),_-]{1,39}$/u)?.[0],
};

export const REVIEW_OPTIONS = {
  reviewers: option(listType(text, BETWEEN_REVIEWERS), {
    default: [],
    flag: "-r, --reviewer <name>",
    description: "Who reviews: `kind` or `kind:model`. With none named, up to three that Quorum finds.",
  }),
  backupModel: option(listType(text, COMMAS_OR_LINES), {
    default: [],
    description: "`kind:model` entries: the model that takes over when that kind's is overloaded or out of quota.",
  }),
  lens: option(listType(oneOf(LENSES), COMMAS_OR_LINES), {
    default: [],
    flag: "--lens <lens>",
    description:
      "Lenses to run as separate passes: `code`, `security` or `comments`. With none named, one pass carries all three.",
  }),
  effort: option(oneOf(EFFORTS), {
    default: "medium",
    flag: "--effort <level>",
    description: "How hard the models think. From `medium` up they may read other files.",
  }),
  prompt: optional(text, {
    flag: "--prompt <text>",
    description: "Added to the review instructions. Every source adds its own.",
  }),
  promptFile: optional(text, {
    flag: "--prompt-file <file>",
    description: "Replaces the review instructions. The reply format and the data fence stay.",
  }),
  language: optional(languageName, {
    flag: "--language <language>",
    description: "The language in which reviewers write their findings, such as `Japanese` or `pt-BR`.",
  }),
  contextFile: option(listType(text, COMMAS_OR_LINES), {
    default: [],
    flag: "--context-file <file>",
    description: "Project notes for every reviewer, or as `reviewer=file` for one alone.",
  }),
  exclude: option(listType(text, COMMAS_OR_LINES), {
    default: [],
    flag: "--exclude <glob>",
    description:
      "Files that no reviewer sees, and that the built-in checks skip too. Every source adds its own. A pattern without a slash matches in any folder.",
  }),
  maxDiffLines: option(wholeNumber(1), {
    default: 5000,
    doorDefaults: { gate: 1000, "pull-request": 4000 },
    flag: "--max-diff-lines <lines>",
    description:
      "Past this many changed lines, the riskiest files are reviewed and the rest listed. A push skips the commit.",
  }),
  force: option(yesOrNo, {
    default: false,
    flag: "--force",
    description: "Lifts the limits on changed lines, file size and minified files.",
  }),
  timeout: option(amount("seconds", 0.1, 86_400), {
    default: 600,
    doorDefaults: { gate: 120 },
    flag: "--timeout <seconds>",
    description: "How long one call to a reviewer may take. At the gate, how long the whole review may take.",
  }),
  idleTimeout: optional(amount("seconds", 0.1, 86_400), {
    flag: "--idle-timeout <seconds>",
    description:
      "How long a model's reply may fall silent once it has begun. If unset, half the timeout and at least 360.",
  }),
  concurrency: option(wholeNumber(1), {
    default: 8,
    flag: "--concurrency <calls>",
    description: "How many calls each reviewer gets at once.",
  }),
  maxCost: optional(amount("US dollars", 0, 10_000), {
    flag: "--max-cost <dollars>",
    description: "The most that one review may cost. The riskiest files go first, and the rest are listed.",
  }),
  price: option(listType(priceEntry, COMMAS_OR_LINES), {
    default: [],
    scope: "user",
    flag: "--price <entry>",
    description:
      "`kind:model=INPUT/OUTPUT` entries, in dollars for a million tokens: the price of a model that Quorum does not know, or knows wrongly.",
  }),
  minVotes: option(wholeNumber(1), {
    default: 1,
    flag: "--min-votes <votes>",
    description: "Keeps findings that this many reviewers found or confirmed, and those of the built-in checks.",
  }),
  minSeverity: option(oneOf(SEVERITIES), {
    default: "info",
    flag: "--min-severity <severity>",
    description: "Hides and counts lesser findings, except those that reach `fail-on` or come from a built-in check.",
  }),
  failOn: option(oneOf([...SEVERITIES, "never"]), {
    default: "critical",
    doorDefaults: { "pull-request": "never", push: "never" },
    doors: ["terminal", "pull-request", "push"],
    flag: "--fail-on <severity>",
    description: "Fails on a finding of this severity or above.",
  }),
  strict: optional(yesOrNo, {
    doors: ["terminal", "pull-request", "push"],
    flag: "--strict",
    negatable: true,
    description:
      "Fails unless a model reviewed everything that needs a review. Unset, an incomplete review fails wherever `fail-on` is not `never`, and choosing `checks` is complete. `false` (`--no-strict`) lets it pass.",
  }),
  plan: option(yesOrNo, {
    default: false,
    flag: "--plan",
    negatable: true,
    description: "The planner, which gives each file of a large change a focus, in one more round of calls.",
  }),
  impact: option(yesOrNo, {
    default: true,
    flag: "--no-impact",
    description: "The call graph, which finds callers, certain breaks and the definitions that a change uses.",
  }),
  crossCheck: option(yesOrNo, {
    default: true,
    flag: "--no-cross-check",
    description: "The second look at findings that have one vote.",
  }),
  explore: option(yesOrNo, {
    default: true,
    flag: "--no-explore",
    description: "Reading beyond the change. When it is off, reviewers get only the hunks and the call sites.",
  }),
  prove: option(yesOrNo, {
    default: false,
    doors: ["terminal", "pull-request", "push"],
    scope: "user",
    flag: "--prove",
    negatable: true,
    description: "Has a reviewer write a failing test for each warning or worse, and runs it in a sandbox.",
  }),
  proveTimeout: option(amount("seconds", 0.1, 3600), {
    default: 120,
    doors: ["terminal", "pull-request", "push"],
    scope: "user",
    flag: "--prove-timeout <seconds>",
    description: "How long one run of a proof's test may take.",
  }),
  cache: option(yesOrNo, { default: true, flag: "--no-cache", description: "The cache of valid replies." }),
  dryRun: option(yesOrNo, {
    default: false,
    doors: ["terminal"],
    scope: "run",
    flag: "--dry-run",
    description: "Shows what would be sent, to whom and at what cost, and sends nothing.",
  }),
  format: option(oneOf(FORMATS), {
    default: "text",
    doors: ["terminal"],
    flag: "--format <format>",
    description: "The form of the report.",
  }),
  output: optional(text, {
    doors: ["terminal"],
    scope: "run",
    flag: "-o, --output <file>",
    description: "Writes the report to this file.",
  }),
};
