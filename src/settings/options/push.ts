import { SEVERITIES } from "../../finding/report.ts";
import { listType, ONE_A_LINE, type Option, oneOf, option, optional, text, wholeNumber, yesOrNo } from "./option.ts";

const PUSH = { doors: ["push"] } as const;
const RUNNER = { doors: ["pull-request", "push"] } as const;

const credential = (description: string): Option<string | undefined> =>
  optional(text, { ...RUNNER, scope: "run", secret: true, description });

const keptHome = (agent: string, meaning: string): Option<string | undefined> =>
  optional(text, {
    ...RUNNER,
    scope: "user",
    description: `Seats ${agent} with ${meaning} that the runner keeps between jobs. Quorum never removes it.`,
  });

const programPath = (name: string): Option<string | undefined> =>
  optional(text, { ...RUNNER, scope: "user", description: `Where \`${name}\` is, if not on the PATH.` });

const model = (reviewer: string): Option<string | undefined> =>
  optional(text, { ...RUNNER, description: `The model of the \`${reviewer}\` reviewer. Empty lets an agent choose.` });

const notes = (reviewer: string): Option<string | undefined> =>
  optional(text, { ...RUNNER, description: `Project notes for the \`${reviewer}\` reviewer alone.` });

const keyOrAgent = (agent: string): Option<"auto" | "api" | "cli"> =>
  option(oneOf(["auto", "api", "cli"]), {
    ...RUNNER,
    scope: "user",
    default: "auto",
    description: `\`api\` uses the key, \`cli\` uses ${agent}. \`auto\` prefers ${agent} when its credential is given.`,
  });

const agentOnly = (agent: string): Option<"auto" | "cli"> =>
  option(oneOf(["auto", "cli"]), {
    ...RUNNER,
    scope: "user",
    default: "auto",
    description: `\`auto\` seats ${agent} when its credential is given. \`cli\` also uses a sign-in that is on the runner.`,
  });

const RUNNER_SEAT_OPTIONS = {
  anthropicApiKey: credential("Seats Anthropic's API, as `claude`."),
  openaiApiKey: credential("Seats OpenAI's API, as `openai`."),
  geminiApiKey: credential("Seats the Gemini API, as `gemini`, unless Agy has that seat."),
  claudeCodeOauthToken: credential("Seats Claude Code, as `claude`. `claude setup-token` makes one."),
  codexAccessToken: credential("Seats Codex, as `openai`, with this `CODEX_ACCESS_TOKEN`."),
  codexAuthJson: credential("Seats Codex, as `openai`, with this text of its `auth.json`."),
  grokAuthJson: credential("Seats Grok, as `grok`, with this text of its `auth.json`."),
  agyAuthJson: credential("Seats Agy, as `gemini`, with this text of `.gemini/jetski-standalone-oauth-token`."),
  codexHome: keptHome("Codex", "a `CODEX_HOME`"),
  grokHome: keptHome("Grok", "a `GROK_HOME`"),
  agyHome: keptHome("Agy", "a home folder"),
  claudeAuth: keyOrAgent("Claude Code"),
  openaiAuth: keyOrAgent("Codex"),
  grokAuth: agentOnly("Grok"),
  agyAuth: agentOnly("Agy"),
  installCliTools: option(yesOrNo, {
    ...RUNNER,
    scope: "user",
    default: true,
    description: "Installs a seated agent that is missing, from its maker and at a pinned version, for this run alone.",
  }),
  nodeVersion: optional(text, {
    ...RUNNER,
    scope: "user",
    description: "The version of Node.js for an agent that Quorum installs. Without it, the runner's own.",
  }),
  claudeCliPath: programPath("claude"),
  codexCliPath: programPath("codex"),
  grokCliPath: programPath("grok"),
  agyCliPath: programPath("agy"),
  claudeModel: model("claude"),
  openaiModel: model("openai"),
  grokModel: model("grok"),
  claudeContextFile: notes("claude"),
  openaiContextFile: notes("openai"),
  geminiContextFile: notes("gemini"),
  grokContextFile: notes("grok"),
};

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
    ...RUNNER,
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
  ...RUNNER_SEAT_OPTIONS,
};
