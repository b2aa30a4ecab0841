import { sum } from "../../../base/collections.ts";
import { QuorumError } from "../../../base/errors.ts";
import { type Allowance, mostTokensIn } from "../../reviewer.ts";
import type { Model, ModelResponse, Request } from "../dialect.ts";
import { CallError, type Fault } from "../faults/fault.ts";
import { textOfMessage } from "../messages.ts";
import { costOfReply, outputTokensOf, type Prices } from "./prices.ts";

/** What a chat template puts around one message, call or result. */
const TOKENS_AROUND_A_PART = 30;
/** Every chat model takes an output limit this low, so one that refuses it takes none. */
const LOWEST_MODEL_LIMIT = 4000;
const SHORT_LIMIT = 8000;

/** Throws if no request to this model can be kept under the cap. */
export function assertCapCanHold(kind: string, modelId: string, prices: Prices, capUsd: number): void {
  const problem = `The cost cap (max-cost) cannot hold for ${kind}:${modelId}`;
  if (prices.isGuess || prices.costOf({ input: 1, output: 1 }) === null) {
    throw new QuorumError(
      `${problem}: its price is unknown${prices.isGuess ? ", as a deployment's name need not be its model's" : ""}.`,
      `State it in dollars for a million tokens in and out, as in \`--price ${kind}:${modelId}=3/15\` (QUORUM_PRICE), or \`=0/0\` if it runs on your own machine.`,
    );
  }
  const forReasoning = prices.worstCase(0, 0);
  if (forReasoning > capUsd) {
    throw new QuorumError(
      `${problem}: nothing but its context window limits its reasoning, so one request can cost $${forReasoning.toFixed(2)}.`,
      "Set a cap above that, or name another reviewer.",
    );
  }
}

/** `reasoned` is what the model wrote in earlier rounds: its hidden reasoning comes back as input. */
function mostInputOf({ options: { prompt, tools, responseFormat } }: Request, reasoned: number): number {
  const texts = prompt.map((message) =>
    message.role === "assistant" ? JSON.stringify(message.content) : textOfMessage(message),
  );
  const parts = sum(prompt.map(({ role, content }) => (role === "assistant" || role === "tool" ? content.length : 0)));
  const extras = JSON.stringify([tools, responseFormat]);
  return mostTokensIn(texts.join("") + extras) + parts * TOKENS_AROUND_A_PART + (parts ? reasoned : 0);
}

function ratesAt({ costOf }: Prices, input: number): Request["maxRates"] {
  const prompt = costOf({ input, output: 0 }) ?? 0;
  const output = (costOf({ input, output: 1e6 }) ?? 0) - prompt;
  return { input: Number(((prompt / input) * 1e6).toPrecision(8)), output: Number(output.toPrecision(8)) };
}

const blamesTheLimit = (fault: Fault, { refused }: Request): boolean =>
  fault.blames?.find((feature) => feature === "output limit" || !refused.has(feature)) === "output limit";

/** `cause` is the failure that used the money up, if one did. */
const noRoom = (cause = "The call needed another request."): Fault => ({
  kind: "call",
  reason: `${cause} The cost cap (max-cost) leaves no room for more: raise it.`,
});

/**
 * The same model, paid for from the allowance of each request that has one. Every try passes here, be it a tool round,
 * a retry or a plainer request, and is sent only with an output limit at which its worst case is covered.
 */
export function withinCap(model: Model, modelId: string, prices: Prices): Model {
  const written = new WeakMap<Allowance, number>();
  const paidFailures = new WeakMap<Allowance, string>();
  let highestLimit = Infinity;
  let whyUnbounded: string | undefined;

  function chargeFor(reply: ModelResponse, allowance: Allowance, limit: number, worstCase: number): void {
    const cost = costOfReply(reply, prices) ?? worstCase;
    allowance.charge(cost);
    written.set(allowance, (written.get(allowance) ?? 0) + (outputTokensOf(reply) || limit));
    if (cost > worstCase && outputTokensOf(reply) > limit) whyUnbounded = "its endpoint ignores the output limit";
  }

  /** A provider may bill a request that broke off, or that we gave up on. */
  function chargeForFailure(error: unknown, allowance: Allowance, worstCase: number): void {
    if (error instanceof CallError && error.fault.isUnbilled) return;
    allowance.charge(worstCase);
    if (error instanceof CallError) paidFailures.set(allowance, error.fault.reason);
  }

  /** A lower limit, if the fault may be about this one. Without a cap it would be left out instead. */
  function limitAfter(error: unknown, request: Request, limit: number): number | undefined {
    if (!(error instanceof CallError)) return undefined;
    const { fault } = error;
    // Some servers count the limit as a part of the prompt's length.
    if (fault.kind === "too-long") return limit > SHORT_LIMIT ? SHORT_LIMIT : undefined;
    if (!blamesTheLimit(fault, request)) return undefined;
    if (limit <= LOWEST_MODEL_LIMIT) whyUnbounded = "its endpoint refuses an output limit";
    highestLimit = Math.min(highestLimit, Math.max(LOWEST_MODEL_LIMIT, Math.floor(limit / 2)));
    return highestLimit;
  }

  async function pay(request: Request, allowance: Allowance, atMost: number): Promise<ModelResponse> {
    if (whyUnbounded) {
      const reason = `The cost cap (max-cost) cannot hold for ${modelId}: ${whyUnbounded}. Name another reviewer, or remove the cap.`;
      throw new CallError({ kind: "fatal", reason });
    }
    const input = mostInputOf(request, written.get(allowance) ?? 0);
    const limit = allowance.afford(atMost, (output) => prices.worstCase(input, output));
    if (limit === undefined) throw new CallError(noRoom(paidFailures.get(allowance)));
    const worstCase = prices.worstCase(input, limit);
    try {
      const options = { ...request.options, maxOutputTokens: limit };
      const reply = await model.generate({ ...request, options, maxRates: ratesAt(prices, input) });
      chargeFor(reply, allowance, limit, worstCase);
      return reply;
    } catch (error) {
      chargeForFailure(error, allowance, worstCase);
      const lower = limitAfter(error, request, limit);
      if (lower === undefined) throw error;
      return pay(request, allowance, lower);
    }
  }

  return {
    ...model,
    generate: (request) =>
      request.question.allowance ? pay(request, request.question.allowance, highestLimit) : model.generate(request),
  };
}
