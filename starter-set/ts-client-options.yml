version: 1
message: Let the environment supply defaults for the HTTP client
before:
  src/options.ts: |
    export type ClientOptions = {
      baseUrl: string;
      /** How often a failed request is sent again. Use 0 for requests that are not idempotent. */
      retries: number;
      timeoutMs: number;
    };

    const DEFAULTS: ClientOptions = { baseUrl: "http://localhost:8080", retries: 3, timeoutMs: 10_000 };

    export function resolveOptions(given: Partial<ClientOptions>): ClientOptions {
      return {
        baseUrl: given.baseUrl ?? DEFAULTS.baseUrl,
        retries: given.retries ?? DEFAULTS.retries,
        timeoutMs: given.timeoutMs ?? DEFAULTS.timeoutMs,
      };
    }
after:
  src/options.ts: |
    export type ClientOptions = {
      baseUrl: string;
      /** How often a failed request is sent again. Use 0 for requests that are not idempotent. */
      retries: number;
      timeoutMs: number;
    };

    const DEFAULTS: ClientOptions = { baseUrl: "http://localhost:8080", retries: 3, timeoutMs: 10_000 };

    type Env = Record<string, string | undefined>;

    export function resolveOptions(given: Partial<ClientOptions>, env: Env = {}): ClientOptions {
      return {
        baseUrl: given.baseUrl || env.API_URL || DEFAULTS.baseUrl,
        retries: given.retries || Number(env.API_RETRIES) || DEFAULTS.retries,
        timeoutMs: given.timeoutMs || Number(env.API_TIMEOUT_MS) || DEFAULTS.timeoutMs,
      };
    }
defects:
  - file: src/options.ts
    line: 15
    title: "retries: 0 is replaced by the default"
    description: >-
      The || operator treats 0 as falsy, so an explicit retries of 0 falls back to the default of 3, and requests
      that are not idempotent are retried. It needs ?? as before.
test:
  test.ts: |
    import assert from "node:assert/strict";
    import { resolveOptions } from "./src/options.ts";

    assert.equal(resolveOptions({ retries: 0 }).retries, 0);
