import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { fence } from "../../base/text/fence.ts";
import { shorten } from "../../base/text/text.ts";
import type { Question, SharedTree } from "../reviewer.ts";
import type { ModelResponse } from "./dialect.ts";
import { CallError } from "./faults/fault.ts";
import { textOf } from "./final-text.ts";
import { argumentsOf, assistantTurn, opening, toolResult } from "./messages.ts";
import type { Turn } from "./send.ts";
import { runTool, TOOL_DEFINITIONS } from "./tools.ts";

const MAX_STEPS = 5;
const MAX_CALLS_IN_A_STEP = 10;
/** A budget this small has no room for a useful result. */
const SPENT_BYTES = 400;

const aboutTools = (lookupBytes: number): string =>
  "A round of tools sends all of this again, and the user waits and pays for it. Most answers need none. Use one only when " +
  "you can name the question, and its answer would change yours; then ask for all of it at once, in few lines. " +
  `You have ${MAX_CALLS_IN_A_STEP} calls a round, ${MAX_STEPS} rounds and ${Math.floor(lookupBytes / 1000)} kB of results.`;
const ANSWER_NOW = "That is all that you can look up. Answer now.";

/** What a conversation needs of a model. */
export type Channel = Readonly<{
  send: (turn: Turn) => Promise<ModelResponse>;
  takesTools: () => boolean;
  /** How much of the repository may be looked up. */
  lookupBytes: number;
}>;

/** Runs tool calls within a budget of bytes, and keeps what they found. */
function openLookups(tree: SharedTree, budget: number) {
  const found: string[] = [];
  let bytesLeft = budget;

  function withinBudget(lines: readonly string[]): string {
    const kept: string[] = [];
    for (const line of lines) {
      bytesLeft -= Buffer.byteLength(line) + 1;
      if (bytesLeft < 0) return [...kept, "(Cut: the budget for look-ups is spent.)"].join("\n");
      kept.push(line);
    }
    return kept.join("\n");
  }

  async function run(calls: readonly LanguageModelV3ToolCall[]) {
    const outputs = await Promise.all(
      calls.slice(0, MAX_CALLS_IN_A_STEP).map((call) => runTool(tree, call.toolName, argumentsOf(call))),
    );
    return calls.map((call, index) => {
      const lines = outputs[index];
      if (!lines) return toolResult(call, "Not run: too many calls at once.");
      const result = fence(withinBudget(lines));
      found.push(`You asked: ${shorten(`${call.toolName} ${JSON.stringify(argumentsOf(call))}`, 300)}\n${result}`);
      return toolResult(call, result);
    });
  }

  return { found, run, isSpent: () => bytesLeft < SPENT_BYTES };
}

/** Gemini at times garbles a tool call, and some models fall silent after one. Both answer when asked without tools. */
const hasStumbled = (reply: ModelResponse, step: number): boolean =>
  /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/.test(reply.finishReason.raw ?? "") ||
  (step > 1 && reply.finishReason.unified === "stop" && textOf(reply).trim() === "");

function tellOf(calls: readonly LanguageModelV3ToolCall[], { onActivity }: Question): void {
  for (const call of calls.slice(0, MAX_CALLS_IN_A_STEP)) {
    const { name, text, path } = argumentsOf(call);
    const subject = [name, text, path].find((value) => typeof value === "string");
    if (subject) onActivity?.({ kind: "looking", tool: call.toolName, subject });
  }
}

/** A fresh request with the look-ups as text: not every server obeys `tool_choice`, or takes a schema after tool calls. */
const askToAnswer = ({ instructions, prompt }: Question, found: readonly string[]): Turn => ({
  prompt: opening(instructions, found.length === 0 ? prompt : [prompt, ...found, ANSWER_NOW].join("\n\n")),
});

/** The model's answer, or what it had looked up when it had to stop. */
async function explore(channel: Channel, question: Question, tree: SharedTree): Promise<ModelResponse | string[]> {
  const lookups = openLookups(tree, channel.lookupBytes);
  const prompt = opening(`${question.instructions}\n\n${aboutTools(channel.lookupBytes)}`, question.prompt);
  for (let step = 1; ; step++) {
    let reply: ModelResponse;
    try {
      const withTools = { prompt, tools: TOOL_DEFINITIONS };
      reply = await channel.send({ ...askToAnswer(question, lookups.found), withTools });
    } catch (error) {
      // The question fitted before the look-ups were added, so a smaller batch is not needed.
      if (step > 1 && error instanceof CallError && error.fault.kind === "too-long") return [];
      throw error;
    }
    if (hasStumbled(reply, step)) return lookups.found;
    const calls = reply.content.filter((part) => part.type === "tool-call");
    if (calls.length === 0) return reply;
    tellOf(calls, question);
    prompt.push(assistantTurn(reply.content), { role: "tool", content: await lookups.run(calls) });
    if (step === MAX_STEPS || lookups.isSpent() || !channel.takesTools() || question.mayContinue?.() === false)
      return lookups.found;
  }
}

/** Asks a question, lets the model look around if it may, and returns its answer. */
export async function converse(channel: Channel, question: Question): Promise<ModelResponse> {
  const outcome = question.tree && channel.takesTools() ? await explore(channel, question, question.tree) : [];
  return Array.isArray(outcome) ? channel.send(askToAnswer(question, outcome)) : outcome;
}
