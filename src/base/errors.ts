/** A problem that the user can mend. Every door shows its message without a stack trace. */
export class QuorumError extends Error {
  override readonly name = "QuorumError";

  constructor(
    readonly problem: string,
    readonly nextStep: string,
  ) {
    super(`${problem} ${nextStep}`);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const explainError = (error: unknown): string =>
  error instanceof QuorumError ? error.message : `Something unexpected went wrong: ${messageOf(error)}`;

/** The action's result, or undefined if it throws. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Whether the promise is kept. Why it was not is of no interest. */
export const resolves = async (promise: Promise<unknown>): Promise<boolean> =>
  (await Promise.allSettled([promise]))[0].status === "fulfilled";
