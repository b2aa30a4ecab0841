const USUAL_WAITS_MS = [2000, 8000];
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

/** The wait before each further try after a 429. */
export function waitsForRateLimit(headers: Headers, body: string): number[] {
  const wait = requestedWaitMs(headers, body);
  if (Number.isNaN(wait)) return USUAL_WAITS_MS;
  return wait > LONGEST_WAIT_MS ? [] : Array(TURNS).fill(Math.max(0, wait));
}
