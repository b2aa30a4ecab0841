/** A problem that the user can mend. Every door shows its message without a stack trace. */
export declare class QuorumError extends Error {
    readonly problem: string;
    readonly nextStep: string;
    readonly name = "QuorumError";
    constructor(problem: string, nextStep: string);
}
export declare const messageOf: (error: unknown) => string;
export declare const explainError: (error: unknown) => string;
/** The action's result, or undefined if it throws. */
export declare function quietly<T>(action: () => T): T | undefined;
/** Whether the promise is kept. Why it was not is of no interest. */
export declare const resolves: (promise: Promise<unknown>) => Promise<boolean>;
