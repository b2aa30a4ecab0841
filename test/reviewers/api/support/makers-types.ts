// Has the compiler check recorded requests against the request types of the makers' own SDKs.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { x } from "tinyexec";

const ROOT = join(import.meta.dirname, "../../../..");

const TYPES = {
  anthropic: 'import("@anthropic-ai/sdk/resources/messages").MessageCreateParamsStreaming',
  responses: 'import("openai/resources/responses/responses").ResponseCreateParamsStreaming',
  chat: 'import("openai/resources/chat/completions").ChatCompletionCreateParamsStreaming',
  // xAI's reference follows OpenAI's, but its tools need no `strict`.
  xai: 'WithoutStrict<import("openai/resources/responses/responses").ResponseCreateParamsStreaming>',
  // OpenRouter's own package for the AI SDK also names the tool in a tool's message.
  openRouter: 'WithToolNames<import("@openrouter/sdk/models/chatrequest.js").ChatRequest$Outbound>',
  // The model's id goes into the path.
  converse: 'Omit<import("@aws-sdk/client-bedrock-runtime").ConverseStreamRequest, "modelId">',
  // Two fields of the server's `ChatRequest` (api/types.go) are missing from its JavaScript client.
  ollama: 'import("ollama").ChatRequest & { truncate?: boolean; shift?: boolean }',
  // Google's SDK has a type for each field of the body, and none for the whole.
  gemini: `WithEnumNames<{
    contents: import("@google/genai").Content[];
    systemInstruction?: import("@google/genai").Content;
    generationConfig?: import("@google/genai").GenerationConfig;
    tools?: import("@google/genai").Tool[];
  }>`,
};

export type MakersType = keyof typeof TYPES;

/** Google's API takes the names of an enum's values in either letter case. */
const HELPERS = `
  type WithEnumNames<T> = string extends T ? T : T extends string ? \`\${T}\` | Lowercase<\`\${T}\`>
    : T extends (infer Item)[] ? WithEnumNames<Item>[] : { [Field in keyof T]: WithEnumNames<T[Field]> };
  type WithoutStrict<T> = Omit<T, "tools"> & { tools?: Omit<import("openai/resources/responses/responses").FunctionTool, "strict">[] };
  type WithToolNames<T extends { messages: unknown[] }> = Omit<T, "messages"> & { messages: (T["messages"][number] & { name?: string })[] };`;

/** The compiler's complaints. Each body is an object literal, so a field that the type lacks is one too. */
export async function typeErrorsIn(requests: { type: MakersType; body: unknown }[]): Promise<string[]> {
  // Inside the project, where the SDKs can be found.
  mkdirSync(join(ROOT, ".scratch"), { recursive: true });
  const folder = mkdtempSync(join(ROOT, ".scratch/requests-"));
  const checks = requests.map(({ type, body }) => `(${JSON.stringify(body)}) satisfies ${TYPES[type]};`);
  writeFileSync(join(folder, "requests.ts"), ["export {};", HELPERS, ...checks].join("\n"));
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "preserve", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const { exitCode, stdout, stderr } = await x("tsc", ["--project", folder, "--pretty", "false"]);
  rmSync(folder, { recursive: true });
  return exitCode === 0 ? [] : (stdout + stderr).trim().split(/\n(?=\S)/);
}
