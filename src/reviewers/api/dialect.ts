import type { LanguageModelV3CallOptions, LanguageModelV3GenerateResult } from "@ai-sdk/provider";
import type { Environment } from "../../environment.ts";
import type { Effort } from "../reviewer.ts";

/** Parts of a request that a review can do without, should an endpoint refuse them. */
export type Feature = "schema" | "tools" | "effort" | "cache" | "max_tokens" | "output limit";

export type Connection = Readonly<{
  modelId: string;
  baseURL: string;
  /** Empty when there is none. Undefined would make the SDK look in `process.env`. */
  apiKey: string;
  fetch: typeof fetch;
}>;

export type Request = Readonly<{
  options: LanguageModelV3CallOptions;
  /** Undefined leaves it to the model. */
  effort: Effort | undefined;
  /** The same for requests that start alike. Undefined when the endpoint takes no hints for its cache. */
  cacheKey: string | undefined;
  refused: ReadonlySet<Feature>;
}>;

/** `costUsd` is there when the provider itself says what it charged. */
export type Reply = LanguageModelV3GenerateResult & Readonly<{ costUsd?: number | undefined }>;

export type Model = Readonly<{
  /** False where a reply schema is refused beside tools, or keeps the model from calling them. */
  takesSchemaWithTools: boolean;
  /** Set when the dialect knows better than the price table. */
  contextWindow?: number;
  generate: (request: Request) => PromiseLike<Reply>;
}>;

/** How one provider wants to be asked. */
export type Dialect = (connection: Connection, env: Environment) => Model;
