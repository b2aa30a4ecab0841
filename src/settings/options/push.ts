import { SEVERITIES } from "../../finding/report.ts";
import { AI_COMMIT_REVIEW_OPTIONS } from "../replaced-tools/ai-commit-review.ts";
import { listType, ONE_A_LINE, oneOf, option, optional, text, wholeNumber } from "./option.ts";

const PUSH = { doors: ["push"] } as const;

export const PUSH_OPTIONS = {
  commitSha: optional(text, {
    ...PUSH,
    scope: "run",
    description: "Reviews this commit against its first parent, under any event. Without it, the commits of the push.",
  }),
  maxCommits: option(wholeNumber(1), {
    ...PUSH,
    scope: "run",
    default: 20,
    description:
      "How many commits of a push are reviewed. The newest go first, and the rest get only the built-in checks.",
  }),
  excludePaths: option(listType(text, ONE_A_LINE), {
    doors: ["pull-request", "push"],
    default: [],
    description: "Files that no reviewer sees, as git pathspecs in `:!path` form, one a line.",
  }),
  skipMessagePatterns: option(listType(text, ONE_A_LINE), {
    ...PUSH,
    default: ["Merge*"],
    description:
      "Keeps a commit from the models if its subject matches one of these shell globs, one a line. `Merge*` matches only merges.",
  }),
  skipAuthorPatterns: option(listType(text, ONE_A_LINE), {
    ...PUSH,
    default: [],
    description: "Skips a commit whose author's name matches one of these shell globs, one a line.",
  }),
  minSeverityForIssue: option(oneOf(SEVERITIES), {
    ...PUSH,
    default: "warning",
    description: "A commit gets an issue when it has a finding of this severity or above.",
  }),
  issueLabel: option(text, { ...PUSH, default: "ai-review", description: "The issue's label, created if missing." }),
  issueTitlePrefix: option(text, {
    ...PUSH,
    default: "[AI Review]",
    description: "Opens the issue's title. The short SHA and a summary follow.",
  }),
  minModelsForFixPr: option(wholeNumber(0), {
    ...PUSH,
    default: 2,
    description: "How many reviewers must find a problem with high confidence for a draft fix. `0` turns fixes off.",
  }),
  fixPrTitlePrefix: option(text, {
    ...PUSH,
    default: "[AI Fix] Suggested fixes for",
    description: "Opens the draft fix's title. The short SHA follows.",
  }),
  fixBranchPrefix: option(text, {
    ...PUSH,
    default: "ai-fix/",
    description: "Opens the name of the draft fix's branch. The short SHA follows.",
  }),
  baseBranch: optional(text, { ...PUSH, description: "The base of the draft fix. Without it, the pushed branch." }),
  fixCheckCommand: optional(text, {
    ...PUSH,
    scope: "run",
    description: "A shell command that must pass on a patched copy, without credentials, before a fix is offered.",
  }),
  ...AI_COMMIT_REVIEW_OPTIONS,
};
