import { messageOf } from "../base/errors.ts";
import { HEADERS_VARIABLES } from "../settings/providers.ts";
import { isAgentKind } from "./kinds.ts";
import { NO_USAGE, type Reviewer, type ReviewerContext, type Seat } from "./reviewer.ts";

/** Never rejects: a reviewer that cannot be opened fails its calls, so that the others' work is kept. */
export async function openReviewer(seat: Seat, context: ReviewerContext): Promise<Reviewer> {
  try {
    return await openByFamily(seat, { ...context, env: { ...context.env, ...seat.env } });
  } catch (error) {
    return {
      identity: seat.name,
      promptTokens: 100_000,
      priceOf: () => 0,
      unusableBecause: messageOf(error),
      ask: async () => ({ usage: NO_USAGE, failure: { kind: "fatal", reason: messageOf(error) } }),
    };
  }
}

/** The headers are secrets for Quorum's own requests, and no program has a use for them. */
function withoutHeaders(context: ReviewerContext): ReviewerContext {
  const kept = Object.entries(context.env).filter(([name]) => !HEADERS_VARIABLES.includes(name.toUpperCase()));
  return { ...context, env: Object.fromEntries(kept) };
}

async function openByFamily(seat: Seat, context: ReviewerContext): Promise<Reviewer> {
  if (seat.kind === "command") {
    const { openCommandReviewer } = await import("./command-reviewer.ts");
    return openCommandReviewer(seat.model ?? "", withoutHeaders(context));
  }
  if (isAgentKind(seat.kind)) {
    const { openAgentReviewer } = await import("./agents/agent-reviewer.ts");
    return openAgentReviewer(seat, withoutHeaders(context));
  }
  const { openApiReviewer } = await import("./api/api-reviewer.ts");
  return openApiReviewer(seat, context);
}
