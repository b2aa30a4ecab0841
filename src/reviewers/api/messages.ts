import type {
  LanguageModelV3Content,
  LanguageModelV3Message,
  LanguageModelV3ToolCall,
  LanguageModelV3ToolResultPart,
} from "@ai-sdk/provider";
import { parseJson } from "../../base/text/json.ts";

type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

export const opening = (instructions: string, prompt: string): LanguageModelV3Message[] => [
  { role: "system", content: instructions },
  { role: "user", content: [{ type: "text", text: prompt }] },
];

/** For a model that has no system role: the instructions open the user's first message. */
export function withoutSystemRole(prompt: readonly LanguageModelV3Message[]): LanguageModelV3Message[] {
  const [system, user, ...rest] = prompt;
  if (system?.role !== "system" || !user) return [...prompt];
  return [{ role: "user", content: [{ type: "text", text: `${system.content}\n\n${textOfMessage(user)}` }] }, ...rest];
}

/** Models do write arguments that are not JSON. The tool then says what it misses. */
export const argumentsOf = (call: LanguageModelV3ToolCall): Record<string, unknown> => ({ ...parseJson(call.input) });

/** A reply as the next request repeats it. Its metadata holds the signatures that thinking must come back with. */
export function assistantTurn(content: readonly LanguageModelV3Content[]): LanguageModelV3Message {
  const parts = content.flatMap((part): AssistantPart[] => {
    const providerOptions = part.providerMetadata;
    if (part.type === "tool-call") {
      const { type, toolCallId, toolName } = part;
      return [{ type, toolCallId, toolName, input: argumentsOf(part), providerOptions }];
    }
    const isKept = part.type === "reasoning" || (part.type === "text" && part.text.trim() !== "");
    return isKept ? [{ type: part.type, text: part.text, providerOptions }] : [];
  });
  return { role: "assistant", content: parts };
}

export const toolResult = ({ toolCallId, toolName }: LanguageModelV3ToolCall, value: string) =>
  ({ type: "tool-result", toolCallId, toolName, output: { type: "text", value } }) as const;

export const textOfResult = ({ output }: LanguageModelV3ToolResultPart): string =>
  output.type === "text" ? output.value : "";

export function textOfMessage({ content }: LanguageModelV3Message): string {
  if (typeof content === "string") return content;
  const texts = content.map((part) => {
    if (part.type === "tool-result") return textOfResult(part);
    return part.type === "text" ? part.text : "";
  });
  return texts.join("");
}
