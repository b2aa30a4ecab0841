import type { Failure } from "../reviewer.ts";
import { type Agent, installCommand } from "./agents.ts";

export type AgentFailure = Failure & Readonly<{ backupMayWork?: boolean }>;

type Cause = Omit<AgentFailure, "reason"> & Readonly<{ sign: RegExp; problem: string; mend: (agent: Agent) => string }>;

/** The first that fits. Agents have no common error codes, so these go by their words. */
const CAUSES: readonly Cause[] = [
  {
    sign: /(unknown|unexpected|unrecognized) (option|argument|flag)|flag provided but not defined/i,
    kind: "fatal",
    problem: "does not know a flag that Quorum needs",
    mend: (agent) => `Update it with \`${installCommand(agent)}\`.`,
  },
  {
    sign: /IneligibleTier|UNSUPPORTED_CLIENT|no longer supported for Gemini Code Assist/i,
    kind: "fatal",
    problem: "no longer serves personal accounts",
    mend: () => "Use its successor with `--reviewer agy`, or choose an API key or Vertex AI in `gemini`.",
  },
  {
    sign: /bwrap|bubblewrap|landlock|seatbelt|user namespace|sandbox.*(fail|could not|cannot|unavailable)/i,
    kind: "fatal",
    problem: "could not start its sandbox",
    mend: () => "Allow user namespaces on this machine, or pass --no-explore for a review without tools.",
  },
  {
    sign: /(prompt|input) is too long|context.(window|length)|maximum (prompt length|number of tokens)|too many tokens/i,
    kind: "too-long",
    problem: "cannot take this much at once",
    mend: () => "Review fewer files, or name a larger model.",
  },
  {
    sign: /quota|usage.limit|(hit|reached) your .*limit|credits?\b|resource.exhausted|\b402\b/i,
    kind: "fatal",
    backupMayWork: true,
    problem: "is out of quota",
    mend: () =>
      "Wait for it to renew, or choose another with `--reviewer` or `quorum config set backup-model KIND:MODEL`.",
  },
  {
    sign: /\b(log|sign)(ged|ed)?[ -]?(in|out)\b|authenticat|auth method|unauthorized|\b401\b|api.?key|invalid_grant|oauth|token.*(expired|revoked)/i,
    kind: "fatal",
    problem: "is not signed in",
    mend: ({ signIn }) => `To sign in, ${signIn}.`,
  },
  {
    sign: /overloaded|rate.?limit|too many requests|high demand|\b(429|503|529)\b/i,
    kind: "call",
    backupMayWork: true,
    problem: "is overloaded or rate-limited",
    mend: () => "Try again soon, or lower --concurrency.",
  },
  {
    sign: /ProviderModelNotFound/,
    kind: "fatal",
    problem: "does not have that model, or is not signed in to its provider",
    mend: ({ signIn }) => `To sign in, ${signIn}.`,
  },
  {
    sign: /model.*(not.?found|not exist|not supported|unknown)|(unknown|invalid) model/i,
    kind: "fatal",
    problem: "does not have that model",
    mend: () => "Name another after the colon, or none to let it choose.",
  },
  {
    sign: /max_tokens|max_output_tokens|output token/i,
    kind: "call",
    problem: "was cut off",
    mend: () => "Lower --effort, or review fewer files at once.",
  },
];

/** `words` are the agent's own, and `complaint` is the part of them that may be shown. */
export function diagnose(agent: Agent, kind: string, words: string, complaint: string): AgentFailure {
  const cause = CAUSES.find(({ sign }) => sign.test(words));
  const mend = cause?.mend(agent) ?? `Check it with \`quorum doctor --reviewer ${kind}\`.`;
  return {
    kind: cause?.kind ?? "call",
    backupMayWork: cause?.backupMayWork,
    reason: `${agent.title} ${cause?.problem ?? "gave no review"}. ${mend}${complaint ? ` It said: ${complaint}` : ""}`,
  };
}
