version: 1
message: Move the backoff into its own function and make the cap an option
before:
  src/retry.mjs: |
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

    /** Calls `task` up to `attempts` times, and rejects with its last error. */
    export async function retry(task, { attempts = 3, baseMs = 200, sleep = wait } = {}) {
      let delay = baseMs;
      for (let attempt = 1; ; attempt++) {
        try {
          return await task(attempt);
        } catch (error) {
          if (attempt >= attempts) throw error;
          await sleep(Math.min(delay, 5000));
          delay *= 2;
        }
      }
    }
after:
  src/retry.mjs: |
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

    function backoff(attempt, baseMs, maxMs) {
      return Math.min(baseMs * 2 ** (attempt - 1), maxMs);
    }

    /** Calls `task` up to `attempts` times, and rejects with its last error. */
    export async function retry(task, { attempts = 3, baseMs = 200, maxMs = 5000, sleep = wait } = {}) {
      for (let attempt = 1; ; attempt++) {
        try {
          return await task(attempt);
        } catch (error) {
          if (attempt >= attempts) throw error;
          await sleep(backoff(attempt, baseMs, maxMs));
        }
      }
    }
defects: []
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { retry } from "./src/retry.mjs";

    const waits = [];
    const fail = async () => Promise.reject(new Error("down"));
    await assert.rejects(retry(fail, { attempts: 5, baseMs: 1000, sleep: (ms) => waits.push(ms) }), /down/);
    assert.deepEqual(waits, [1000, 2000, 4000, 5000]);
