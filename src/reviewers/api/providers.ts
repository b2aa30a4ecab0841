export type Provider = Readonly<{
  /** Who gets the code. */
  vendor: string;
  /** The first that is set holds the key. */
  keyVariables: readonly string[];
  /** Without one, the user must name a model. */
  defaultModel?: string;
}>;

export type ApiKind =
  "anthropic" | "openai" | "gemini" | "vertex" | "xai" | "openrouter" | "ollama" | "openai-compatible";

export const PROVIDERS: Readonly<Record<ApiKind, Provider>> = {
  anthropic: { vendor: "Anthropic", keyVariables: ["ANTHROPIC_API_KEY"], defaultModel: "claude-opus-5" },
  openai: { vendor: "OpenAI", keyVariables: ["OPENAI_API_KEY"], defaultModel: "gpt-5.6" },
  gemini: { vendor: "Google", keyVariables: ["GEMINI_API_KEY"], defaultModel: "gemini-2.5-flash" },
  vertex: { vendor: "Google", keyVariables: ["VERTEX_GEMINI_API_KEY"], defaultModel: "gemini-2.5-flash" },
  xai: { vendor: "xAI", keyVariables: ["XAI_API_KEY"], defaultModel: "grok-4.3" },
  openrouter: { vendor: "OpenRouter", keyVariables: ["OPENROUTER_API_KEY"], defaultModel: "z-ai/glm-5.2" },
  ollama: { vendor: "Ollama", keyVariables: [] },
  "openai-compatible": { vendor: "your endpoint", keyVariables: ["OPENAI_COMPATIBLE_API_KEY"] },
};
