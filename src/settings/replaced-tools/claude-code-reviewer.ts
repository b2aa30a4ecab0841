import { oneOf, optional, text } from "../options/option.ts";

/** Its command, in the hooks of an agent. */
export const CLAUDE_CODE_REVIEWER_HOOK = /claude-code-reviewer\S* hook\b/;

/** The keys by which claude-code-reviewer names its reviewer. */
export const CLAUDE_CODE_REVIEWER_OPTIONS = {
  adapter: optional(oneOf(["codex", "gemini"]), {
    doors: ["gate"],
    scope: "user",
    description: "Seats Codex or Gemini CLI alone at the gate, in place of the panel.",
  }),
  codexModel: optional(text, { doors: ["gate"], description: "The model of Codex. Empty lets it choose." }),
  codexSandbox: optional(oneOf(["read-only", "workspace-write", "danger-full-access"]), {
    doors: ["gate", "push"],
    scope: "user",
    description: "The sandbox of Codex, which is `read-only` unless you name another.",
  }),
  geminiModel: optional(text, {
    doors: ["gate", "push"],
    description: "The model of Gemini CLI at the gate, and of Agy on a push. Empty lets the agent choose.",
  }),
};
