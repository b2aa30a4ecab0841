import { type Option, oneOf, option, optional, text, yesOrNo } from "../options/option.ts";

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

/** The inputs by which AI Commit Review seats its four reviewers. Its other inputs are Quorum's own options for a push. */
export const AI_COMMIT_REVIEW_OPTIONS = {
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
