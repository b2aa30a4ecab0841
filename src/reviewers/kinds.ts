import { QuorumError } from "../base/errors.ts";
import { likelyName } from "../base/text/near-miss.ts";
import { API_KINDS, type ApiKind, PROVIDERS } from "../settings/providers.ts";
import { AGENTS, type AgentKind } from "./agents/agents.ts";
import type { Seat } from "./reviewer.ts";
import { splitCommand } from "./split-command.ts";

export const AGENT_KINDS = Object.keys(AGENTS) as AgentKind[];
const KINDS = [...API_KINDS, ...AGENT_KINDS, "command", "checks"];

/** What people call a reviewer, where spelling alone would suggest another. `$&` keeps a model's name. */
const ALSO_CALLED: readonly (readonly [RegExp, string])[] = [
  [/^google$/, "gemini"],
  [/^(azure.?(open.?ai|ai|foundry)|foundry|microsoft)$/, "azure"],
  [/^(aws|amazon)(.?bedrock)?$/, "bedrock"],
  [/^antigravity$/, "agy"],
  [/^claude.?code$/, "claude"],
  [/^(chat)?gpt$/, "openai"],
  [/^none$/, "checks"],
  [/^(opus|sonnet|haiku)$/, "claude:$&"],
  [/^claude-.*\d.*/, "anthropic:$&"],
  [/^gpt-.+/, "openai:$&"],
  [/^gemini-\d.*/, "gemini:$&"],
  [/^grok-\d.*/, "xai:$&"],
];

function nearestName(written: string): string | undefined {
  const known = ALSO_CALLED.find(([pattern]) => pattern.test(written));
  return known ? written.replace(...known) : likelyName(written, KINDS);
}

export const isApiKind = (kind: string): kind is ApiKind => Object.hasOwn(PROVIDERS, kind);
export const isAgentKind = (kind: string): kind is AgentKind => Object.hasOwn(AGENTS, kind);

export const needsModel = ({ kind, model }: Seat): boolean =>
  !model && isApiKind(kind) && !PROVIDERS[kind].defaultModel;

/** Reads `kind` or `kind:model`. The kind `checks` stands for nobody: `seatReviewers` leaves it out. */
export function parseSeat(name: string): Seat {
  const [written = "", ...rest] = name.split(":");
  const kind = written.trim().toLowerCase();
  const model = rest.join(":").trim() || undefined;
  if (!KINDS.includes(kind)) {
    const meant = nearestName(kind);
    throw new QuorumError(
      `There is no reviewer \`${written.trim()}\`.`,
      `${meant ? `Did you mean \`${meant}\`? ` : ""}Write \`kind\` or \`kind:model\`; the kinds are ${KINDS.join(", ")}.`,
    );
  }
  if (kind === "command" && !splitCommand(model ?? "")[0]) {
    throw new QuorumError("The `command` reviewer names no program.", "Write `command:<program and arguments>`.");
  }
  return { name: model ? `${kind}:${model}` : kind, kind, model };
}

/** Who gets the code. */
export function vendorOf({ kind, model }: Pick<Seat, "kind" | "model">): string {
  if (isApiKind(kind)) return PROVIDERS[kind].vendor;
  if (!isAgentKind(kind)) return "your program";
  const agent = AGENTS[kind];
  return (agent.hasManyVendors && /^([^/]+)\//.exec(model ?? "")?.[1]) || agent.vendor;
}
