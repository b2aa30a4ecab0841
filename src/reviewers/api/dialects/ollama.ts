import type { LanguageModelV3Content, LanguageModelV3Message } from "@ai-sdk/provider";
import { variable } from "../../../environment.ts";
import type { Effort } from "../../reviewer.ts";
import type { Connection, Dialect, Reply, Request } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { textOfMessage, textOfResult } from "../messages.ts";
import { assertWholePromptWasRead } from "./cut-prompt.ts";
import { connect as connectCompatible } from "./openai-compatible.ts";

const USUAL_WINDOW = 16_384;

type ToolCall = { id?: string; function: { name: string; arguments: unknown } };
type ChatResponse = {
  message: { content?: string; thinking?: string; tool_calls?: ToolCall[] };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
};

function toChatMessages(message: LanguageModelV3Message): object[] {
  if (message.role === "tool") {
    return message.content
      .filter((part) => part.type === "tool-result")
      .map((result) => ({ role: "tool", tool_name: result.toolName, content: textOfResult(result) }));
  }
  const calls = message.role === "assistant" ? message.content.filter((part) => part.type === "tool-call") : [];
  const tool_calls = calls.map(({ toolName, input }) => ({ function: { name: toolName, arguments: input } }));
  return [{ role: message.role, content: textOfMessage(message), ...(calls.length > 0 && { tool_calls }) }];
}

/** A model that can think does so unless told not to, and one that cannot refuses to be asked. */
function think(effort: Effort | undefined): string | false | undefined {
  if (effort === undefined || effort === "medium") return undefined;
  return effort !== "min" && effortOnScale(effort, "low", "high");
}

function toReply({ message, done, done_reason, prompt_eval_count, eval_count }: ChatResponse): Reply {
  const calls = (message.tool_calls ?? []).map(
    ({ function: { name, arguments: input } }, index): LanguageModelV3Content => {
      return { type: "tool-call", toolCallId: `call_${index}`, toolName: name, input: JSON.stringify(input) };
    },
  );
  return {
    content: [{ type: "text", text: message.content ?? "" }, ...calls],
    finishReason: { unified: done === false || done_reason === "length" ? "length" : "other", raw: done_reason },
    usage: {
      inputTokens: { total: prompt_eval_count, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
      outputTokens: { total: eval_count, text: undefined, reasoning: undefined },
    },
    warnings: [],
  };
}

async function chat({ modelId, baseURL, fetch }: Connection, window: number, request: Request): Promise<Reply> {
  const { prompt, tools, responseFormat, maxOutputTokens, abortSignal } = request.options;
  const body = {
    model: modelId,
    messages: prompt.flatMap(toChatMessages),
    tools: tools
      ?.filter((tool) => tool.type === "function")
      .map(({ type, name, description, inputSchema }) => ({
        type,
        function: { name, description, parameters: inputSchema },
      })),
    format: responseFormat?.type === "json" ? responseFormat.schema : undefined,
    think: think(request.effort),
    options: { num_ctx: window, num_predict: maxOutputTokens },
    stream: false,
    truncate: false,
    shift: false,
  };
  const response = await fetch(`${baseURL.replace(/\/api$/, "")}/api/chat`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: abortSignal,
  });
  const reply = toReply((await response.json()) as ChatResponse);
  // Older servers ignore `truncate`.
  assertWholePromptWasRead(prompt, reply);
  return reply;
}

/** Ollama's own API, since only that can set the context window and refuse a prompt that does not fit. */
export const connect: Dialect = (connection, env) => {
  const contextWindow = Number(variable(env, "OLLAMA_CONTEXT_LENGTH")) || USUAL_WINDOW;
  if (connection.baseURL.endsWith("/v1")) return { ...connectCompatible(connection, env), contextWindow };
  return {
    takesSchemaWithTools: false,
    contextWindow,
    generate: (request) => chat(connection, contextWindow, request),
  };
};
