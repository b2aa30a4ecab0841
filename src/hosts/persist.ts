import { setTimeout as sleep } from "node:timers/promises";
import { HostError } from "./host.ts";

const TRIES = 3;
const LONGEST_WAIT_SECONDS = 180;

/** How long to wait before another try, or undefined if none would help. */
function pauseAfter(error: unknown, tries: number): number | undefined {
  if (!(error instanceof HostError)) return undefined;
  const seconds = error.code === "unsure" ? tries : error.answer.waitSeconds;
  return seconds !== undefined && seconds <= LONGEST_WAIT_SECONDS ? seconds * 1000 : undefined;
}

/**
 * Waits out rate limits and outages. A client library's own retries would repeat a write that may have succeeded:
 * here `find` first looks for its result.
 */
export async function persist<T>(
  attempt: () => Promise<T>,
  find?: () => Promise<T | undefined>,
  tries = 1,
): Promise<T> {
  try {
    return await attempt();
  } catch (error) {
    const pause = pauseAfter(error, tries);
    const look = error instanceof HostError && error.code === "unsure" ? find : undefined;
    if (pause === undefined || (tries === TRIES && !look)) throw error;
    await sleep(pause);
    const found = await look?.();
    if (found !== undefined) return found;
    if (tries === TRIES) throw error;
    return persist(attempt, find, tries + 1);
  }
}
