import { oneOf, option, optional, text, wholeNumber } from "./option.ts";

export const GATE_OPTIONS = {
  maxReviews: option(wholeNumber(0), {
    default: 2,
    doors: ["gate"],
    description:
      "Blocks in a row before the commit is let through. A proven secret or conflict marker never gets through.",
  }),
  onError: option(oneOf(["allow", "deny"]), {
    default: "allow",
    doors: ["gate"],
    description: "What happens to a commit when no review could be had. The user is told either way.",
  }),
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
