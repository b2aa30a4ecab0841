import type { Environment } from "../../base/environment.js";
import type { ProgressListener } from "../../finding/progress.js";
import type { Report } from "../../finding/report.js";
import type { ChangeChoice } from "../../git/change/choose-change.js";
import type { Settings } from "../../settings/options/table.js";
/** The settings that the library and the MCP server take as options. */
export declare const REVIEW_SETTINGS: readonly ["reviewers", "backupModel", "lens", "effort", "prompt", "promptFile", "contextFile", "exclude", "maxDiffLines", "force", "timeout", "idleTimeout", "concurrency", "maxCost", "price", "minVotes", "minSeverity", "language", "plan", "impact", "crossCheck", "explore", "prove", "proveTimeout", "cache"];
/** The command's flags, in camel case. What is left out comes from variables and settings files, as it does there. */
export type ReviewOptions = ChangeChoice & Partial<Pick<Settings, (typeof REVIEW_SETTINGS)[number]>> & Readonly<{
    /** A folder of the repository. The process's own by default. */
    cwd?: string;
    /** Keys, endpoints and `QUORUM_*` settings. The process's own by default. */
    env?: Environment;
    onProgress?: ProgressListener;
    /** Ends the calls that are under way. The report then lists their files as not reviewed. */
    signal?: AbortSignal;
}>;
/**
 * Reviews a change, and prints nothing. A failed reviewer is in the report's `status` and `reviewers`;
 * wrong options reject with a `QuorumError`.
 */
export declare function review(options?: ReviewOptions): Promise<Report>;
