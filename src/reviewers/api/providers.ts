import type { Dialect } from "./dialect.ts";

export type Provider = Readonly<{
  /** Who gets the code. */
  vendor: string;
  /** The first that is set holds the key. */
  keyVariables: readonly string[];
  keyIsOptional?: boolean;
  /** Without one, the user must name a model. */
  defaultModel?: string;
  /** Stands behind the default model, not behind one that the reviewer's name asks for. */
  defaultBackupModel?: string;
  modelVariable?: string;
  backupModelVariable?: string;
  /** Without one, the user must set `<KIND>_BASE_URL`. */
  baseUrl?: string;
  /** The maker's own clients add this to a base URL, so people set the variable with it and without. */
  versionPath?: string;
  /** The provider's id in the price table. Without one, it is looked up by the endpoint. */
  priceList?: string;
  /** Costs nothing, and its default endpoint is never reached through a proxy. */
  isLocal?: boolean;
  load: () => Promise<{ connect: Dialect }>;
}>;

const ROWS = {
  anthropic: {
    vendor: "Anthropic",
    keyVariables: ["ANTHROPIC_API_KEY"],
    defaultModel: "claude-opus-5",
    baseUrl: "https://api.anthropic.com/v1",
    versionPath: "/v1",
    priceList: "anthropic",
    load: () => import("./dialects/anthropic.ts"),
  },
  openai: {
    vendor: "OpenAI",
    keyVariables: ["OPENAI_API_KEY"],
    defaultModel: "gpt-5.6",
    baseUrl: "https://api.openai.com/v1",
    priceList: "openai",
    load: () => import("./dialects/openai.ts"),
  },
  gemini: {
    vendor: "Google",
    keyVariables: ["GEMINI_API_KEY"],
    defaultModel: "gemini-2.5-flash",
    defaultBackupModel: "gemini-2.5-flash-lite",
    modelVariable: "GEMINI_PRIMARY_MODEL",
    backupModelVariable: "GEMINI_BACKUP_MODEL",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    versionPath: "/v1beta",
    priceList: "google",
    load: () => import("./dialects/gemini.ts"),
  },
  vertex: {
    vendor: "Google",
    keyVariables: ["VERTEX_GEMINI_API_KEY"],
    defaultModel: "gemini-2.5-flash",
    baseUrl: "https://aiplatform.googleapis.com/v1/publishers/google",
    priceList: "google",
    load: () => import("./dialects/vertex.ts"),
  },
  xai: {
    vendor: "xAI",
    keyVariables: ["XAI_API_KEY"],
    defaultModel: "grok-4.7",
    baseUrl: "https://api.x.ai/v1",
    priceList: "x-ai",
    load: () => import("./dialects/xai.ts"),
  },
  openrouter: {
    vendor: "OpenRouter",
    keyVariables: ["OPENROUTER_API_KEY"],
    defaultModel: "z-ai/glm-5.2",
    baseUrl: "https://openrouter.ai/api/v1",
    priceList: "openrouter",
    load: () => import("./dialects/openrouter.ts"),
  },
  ollama: {
    vendor: "Ollama",
    keyVariables: [],
    keyIsOptional: true,
    baseUrl: "http://127.0.0.1:11434",
    isLocal: true,
    load: () => import("./dialects/ollama.ts"),
  },
  "openai-compatible": {
    vendor: "your endpoint",
    keyVariables: ["OPENAI_COMPATIBLE_API_KEY"],
    keyIsOptional: true,
    load: () => import("./dialects/openai-compatible.ts"),
  },
} satisfies Record<string, Provider>;

export type ApiKind = keyof typeof ROWS;

export const PROVIDERS: Readonly<Record<ApiKind, Provider>> = ROWS;
