import { randomUUID } from "node:crypto";
import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
  LanguageModelV3ToolCall,
} from "@ai-sdk/provider";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { variable } from "../../../base/environment.ts";
import type { Effort } from "../../../settings/effort.ts";
import type { Connection, Dialect, ModelResponse, SdkModel } from "../dialect.ts";
import { effortOnScale } from "../effort.ts";
import { textOfMessage, textOfResult } from "../messages.ts";
import { connect as connectCompatible } from "./openai-compatible.ts";
import { assertWholePromptWasRead } from "./parts/cut-prompt.ts";

const USUAL_WINDOW = 16_384;

type ToolCall = { id?: string; function: { name: string; arguments: unknown } };
type ChatResponse = {
  message?: { content?: string; thinking?: string; tool_calls?: ToolCall[] };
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

const toolCallsOf = ({ message }: ChatResponse): LanguageModelV3ToolCall[] =>
  (message?.tool_calls ?? []).map(({ id = randomUUID(), function: { name, arguments: input } }) => {
    return { type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(input) };
  });

const endOf = ({
  done,
  done_reason = "",
  prompt_eval_count,
  eval_count,
}: ChatResponse): Pick<ModelResponse, "finishReason" | "usage"> => ({
  finishReason: {
    unified: done_reason === "length" ? "length" : "other",
    raw: done === false ? "not done" : done_reason,
  },
  usage: {
    inputTokens: { total: prompt_eval_count, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: eval_count, text: undefined, reasoning: undefined },
  },
});

function toReply(response: ChatResponse): ModelResponse {
  const { thinking = "", content = "" } = response.message ?? {};
  const thoughts = thinking ? [{ type: "reasoning", text: thinking } as const] : [];
  return {
    content: [...thoughts, { type: "text", text: content }, ...toolCallsOf(response)],
    ...endOf(response),
    warnings: [],
  };
}

function* toStreamParts(response: ChatResponse): Generator<LanguageModelV3StreamPart> {
  const { thinking, content } = response.message ?? {};
  if (thinking) yield { type: "reasoning-delta", id: "0", delta: thinking };
  if (content) yield { type: "text-delta", id: "0", delta: content };
  yield* toolCallsOf(response);
  if (response.done) yield { type: "finish", ...endOf(response) };
}

function chatModel({ modelId, baseURL, fetch }: Connection, window: number, effort: Effort | undefined): SdkModel {
  function post(options: LanguageModelV3CallOptions, stream: boolean): Promise<Response> {
    const { prompt, tools, responseFormat, maxOutputTokens, abortSignal } = options;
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
      think: think(effort),
      options: { num_ctx: window, num_predict: maxOutputTokens },
      stream,
      truncate: false,
      shift: false,
    };
    return fetch(`${baseURL.replace(/\/api$/, "")}/api/chat`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: abortSignal,
    });
  }

  return {
    doGenerate: async (options) => toReply((await (await post(options, false)).json()) as ChatResponse),
    async doStream(options) {
      // Ollama sends lines of JSON, and the exchange hands on every stream as server-sent events.
      const events = ((await post(options, true)).body ?? new ReadableStream())
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream());
      const toParts = new TransformStream<{ data: string }, LanguageModelV3StreamPart>({
        transform({ data }, parts) {
          for (const part of toStreamParts(JSON.parse(data))) parts.enqueue(part);
        },
      });
      return { stream: events.pipeThrough(toParts) };
    },
  };
}

/** Ollama's own API, since only that can set the context window and refuse a prompt that does not fit. */
export const connect: Dialect = (connection, env) => {
  const contextWindow = Number(variable(env, "OLLAMA_CONTEXT_LENGTH")) || USUAL_WINDOW;
  if (connection.baseURL.endsWith("/v1")) return { ...connectCompatible(connection, env), contextWindow };
  return {
    takesSchemaWithTools: false,
    contextWindow,
    async generate({ options, effort }, run) {
      const reply = await run(chatModel(connection, contextWindow, effort), options);
      // Older servers ignore `truncate`.
      assertWholePromptWasRead(options.prompt, reply);
      return reply;
    },
  };
};
