export type Stage = "plan" | "review" | "callers" | "cross-check" | "proof";
/** What a reviewer is doing, where that can be seen. `subject` is the model's own text. */
export type Activity = Readonly<{
    kind: "thinking" | "writing";
}> | Readonly<{
    kind: "looking";
    tool: string;
    subject: string;
}> | Readonly<{
    kind: "waiting";
    ms: number;
}>;
export type ProgressEvent = 
/** Sent once, before any code leaves the machine. */
Readonly<{
    type: "start";
    reviewers: readonly string[];
    files: number;
    changedLines: number;
    isWhole?: true;
}> | Readonly<{
    type: "call-started";
    reviewer: string;
    stage: Stage;
}>
/** Only from API reviewers. Thinking and writing show only in a stream. */
 | Readonly<{
    type: "call-activity";
    reviewer: string;
    stage: Stage;
    activity: Activity;
}>
/** The test that this reviewer wrote for a proof starts or ends its runs. */
 | Readonly<{
    type: "testing";
    reviewer: string;
    isRunning: boolean;
}>
/** `requests` counts HTTP requests and `bytes` their bodies. Both are 0 for an agent or a program. */
 | Readonly<{
    type: "call-ended";
    reviewer: string;
    stage: Stage;
    failure: string | null;
    ms: number;
    requests: number;
    bytes: number;
}>;
export type ProgressListener = (event: ProgressEvent) => void;
