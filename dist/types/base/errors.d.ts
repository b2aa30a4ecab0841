/** A problem that the user can mend. Every door shows its message without a stack trace. */
export declare class QuorumError extends Error {
    readonly problem: string;
    readonly nextStep: string;
    readonly name = "QuorumError";
    constructor(problem: string, nextStep: string);
}
export declare const messageOf: (error: unknown) => string;
