import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3GenerateResult } from "@ai-sdk/provider";
import type { Environment } from "../../base/environment.ts";
import type { Effort } from "../../settings/effort.ts";
import type { Question } from "../reviewer.ts";

/** Parts of a request that a review can do without, should an endpoint refuse them. */
export type Feature =
  | "schema"
  | "tools"
  | "effort"
  | "cache"
  | "max_tokens"
  | "output limit"
  | "system role"
  | "stream"
  | "stream usage"
  | `effort form ${number}`;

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
  /** Which of the dialect's ways to state the effort to use, from 0. */
  effortForm: number;
  isLastEffortForm: boolean;
  /** The same for requests that start alike. Undefined when the endpoint takes no hints for its cache. */
  cacheKey: string | undefined;
  refused: ReadonlySet<Feature>;
  /** Under a cost cap: the dollars for a million tokens that it counts on. */
  maxRates?: Readonly<{ input: number; output: number }>;
  question: Question;
}>;

/** `costUsd` is there when the provider itself says what it charged. */
export type ModelResponse = LanguageModelV3GenerateResult & Readonly<{ costUsd?: number | undefined }>;

export type Model = Readonly<{
  /** False where a reply schema is refused beside tools, or keeps the model from calling them. */
  takesSchemaWithTools: boolean;
  /** Set when the dialect knows better than the price table. */
  contextWindow?: number;
  /** Where a name hides the model, there are several ways to state an effort. Each is tried before it is left out. */
  countEffortForms?: (effort: Effort) => number;
  generate: (request: Request) => PromiseLike<ModelResponse>;
}>;

export type SdkModel = Pick<LanguageModelV3, "doGenerate" | "doStream">;

/** Calls an SDK's model, with a stream where the endpoint takes one, and returns the whole reply. */
export type Run = (model: SdkModel, options: LanguageModelV3CallOptions) => Promise<ModelResponse>;

export type DialectModel = Omit<Model, "generate"> &
  Readonly<{ generate: (request: Request, run: Run) => PromiseLike<ModelResponse> }>;

/** How one provider wants to be asked. It is called anew for each request, which has a `fetch` of its own. */
export type Dialect = (connection: Connection, env: Environment) => DialectModel;
