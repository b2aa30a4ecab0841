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
