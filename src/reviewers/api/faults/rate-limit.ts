export const RATE_LIMIT_WAITS_MS = [2000, 8000];
/** Past this it is a quota, not a minute's rate, and waiting would only run into the timeout. */
const LONGEST_WAIT_MS = 120_000;
/** Calls that run together wake together, so a later turn may be needed. */
const TURNS = 4;

function requestedWaitMs(headers: Headers, body: string): number {
  const milliseconds = headers.get("retry-after-ms");
  if (milliseconds) return Number(milliseconds);
  // Google puts it in the body.
  const after = headers.get("retry-after") ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  return /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
}

/** The wait before each further try, if the response asks for one. */
export function requestedWaits(headers: Headers, body = ""): number[] | undefined {
  const wait = requestedWaitMs(headers, body);
  if (Number.isNaN(wait)) return undefined;
  return wait > LONGEST_WAIT_MS ? [] : Array(TURNS).fill(Math.max(0, wait));
}
