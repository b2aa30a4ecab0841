// The API providers, as plain data. To add one, add a row here and the file reviewers/api/dialects/KIND.ts.

import { type Environment, variable } from "../base/environment.ts";
import { GEMINI_MODEL_VARIABLES } from "./replaced-tools/code-sage.ts";

export type Provider = Readonly<{
  /** Who gets the code. */
  vendor: string;
  /** The first that is set holds the key. */
  keyVariables: readonly string[];
  /** Credentials that serve many purposes. They stand in for a key, but are no reason to propose this kind. */
  signInVariables?: readonly string[];
  keyIsOptional?: boolean;
  /** Without one, the user must name a model. */
  defaultModel?: string;
  /** Stands behind the default model, not behind one that the reviewer's name asks for. */
  defaultBackupModel?: string;
  modelVariable?: string;
  backupModelVariable?: string;
  /** Without one, the user must say where the endpoint is. */
  baseUrl?: string;
  /** The maker's own names for `<KIND>_BASE_URL`, which count after it. */
  baseUrlVariables?: readonly string[];
  /** What else the dialect reads to find its endpoint. */
  placeVariables?: readonly string[];
  /** For a kind without a default endpoint: the variable that people usually locate theirs with. */
  requiredVariable?: string;
  /** The maker's own clients add this to a base URL, so people set the variable with it and without. */
  versionPath?: string;
  /** The provider's id in the price table. Without one, it is looked up by the endpoint. */
  priceList?: string;
  /** Costs nothing, and its default endpoint is never reached through a proxy. */
  isLocal?: boolean;
}>;

// The default and backup models were checked on 2026-12-29. A backup never costs more than its default.
const ROWS = {
  anthropic: {
    vendor: "Anthropic",
    keyVariables: ["ANTHROPIC_API_KEY"],
    defaultModel: "claude-opus-5-5",
    defaultBackupModel: "claude-sonnet-5-5",
    baseUrl: "https://api.anthropic.com/v1",
    versionPath: "/v1",
    priceList: "anthropic",
  },
  openai: {
    vendor: "OpenAI",
    keyVariables: ["OPENAI_API_KEY"],
    defaultModel: "gpt-6.1-sol",
    defaultBackupModel: "gpt-6.1-terra",
    baseUrl: "https://api.openai.com/v1",
    priceList: "openai",
  },
  gemini: {
    vendor: "Google",
    keyVariables: ["GEMINI_API_KEY"],
    defaultModel: "gemini-3.8-flash",
    defaultBackupModel: "gemini-3.5-flash-lite",
    ...GEMINI_MODEL_VARIABLES,
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    versionPath: "/v1beta",
    priceList: "google",
  },
  vertex: {
    vendor: "Google",
    keyVariables: ["VERTEX_GEMINI_API_KEY"],
    defaultModel: "gemini-3.8-flash",
    defaultBackupModel: "gemini-3.5-flash-lite",
    baseUrl: "https://aiplatform.googleapis.com/v1/publishers/google",
    priceList: "google",
  },
  xai: {
    vendor: "xAI",
    keyVariables: ["XAI_API_KEY"],
    defaultModel: "grok-4.7",
    defaultBackupModel: "grok-4.6",
    baseUrl: "https://api.x.ai/v1",
    priceList: "x-ai",
  },
  openrouter: {
    vendor: "OpenRouter",
    keyVariables: ["OPENROUTER_API_KEY"],
    defaultModel: "z-ai/glm-5.2",
    defaultBackupModel: "z-ai/glm-5.3-flash",
    baseUrl: "https://openrouter.ai/api/v1",
    priceList: "openrouter",
  },
  // Its models go by the names that users give their deployments.
  azure: {
    vendor: "Microsoft",
    keyVariables: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN", "AZURE_AD_TOKEN"],
    baseUrlVariables: ["AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_BASE_URL", "AZURE_API_BASE"],
    placeVariables: ["AZURE_RESOURCE_NAME"],
    requiredVariable: "AZURE_OPENAI_ENDPOINT",
    priceList: "azure",
  },
  // A model's id also chooses the countries in which it may run, which only the user can decide.
  bedrock: {
    vendor: "Amazon",
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    signInVariables: ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"],
    baseUrlVariables: ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL"],
    placeVariables: ["AWS_REGION", "AWS_DEFAULT_REGION"],
    requiredVariable: "AWS_REGION",
    priceList: "aws",
  },
  ollama: {
    vendor: "Ollama",
    keyVariables: [],
    keyIsOptional: true,
    baseUrl: "http://127.0.0.1:11434",
    isLocal: true,
  },
  "openai-compatible": {
    vendor: "your endpoint",
    keyVariables: ["OPENAI_COMPATIBLE_API_KEY"],
    keyIsOptional: true,
    requiredVariable: "OPENAI_COMPATIBLE_BASE_URL",
  },
} satisfies Record<string, Provider>;

export type ApiKind = keyof typeof ROWS;

export const PROVIDERS: Readonly<Record<ApiKind, Provider>> = ROWS;

export const API_KINDS = Object.keys(ROWS) as ApiKind[];

export const prefixOf = (kind: ApiKind): string => kind.toUpperCase().replaceAll("-", "_");

/** `<KIND>_BASE_URL` and `<KIND>_HEADERS`, which every kind has. */
export const variableOf = (kind: ApiKind, suffix: "BASE_URL" | "HEADERS"): string => `${prefixOf(kind)}_${suffix}`;

export const HEADERS_VARIABLES = API_KINDS.map((kind) => variableOf(kind, "HEADERS"));

/** The variable that holds the endpoint's URL, if one does. */
export const givenUrlVariable = (kind: ApiKind, env: Environment): string | undefined =>
  [variableOf(kind, "BASE_URL"), ...(PROVIDERS[kind].baseUrlVariables ?? [])].find((name) => variable(env, name));

export function hasCredentials(kind: ApiKind, env: Environment): boolean {
  const { keyVariables, signInVariables = [] } = PROVIDERS[kind];
  return [...keyVariables, ...signInVariables].some((name) => variable(env, name));
}

/** A gateway may hold the provider's key itself, and know its users by a header. */
export function lacksKey(kind: ApiKind, env: Environment): boolean {
  const isBehindGateway = givenUrlVariable(kind, env) && variable(env, variableOf(kind, "HEADERS"));
  return !PROVIDERS[kind].keyIsOptional && !hasCredentials(kind, env) && !isBehindGateway;
}
