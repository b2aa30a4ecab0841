import { type Repository } from "../repository.js";
import { type ChangedFile } from "./changed-files.js";
import { type Omission } from "./local-trees.js";
export type ChangeSpec = Readonly<({
    kind: "uncommitted" | "staged" | "unstaged";
}
/** The files that `paths` names, as if all their lines were new. */
 | {
    kind: "whole";
}
/** From where HEAD left `base`, or the default branch, to the work tree. */
 | {
    kind: "branch";
    base?: string | undefined;
} | {
    kind: "commit";
    revision: string;
} | {
    kind: "range";
    base: string;
    head: string;
} | {
    kind: "trees";
    before: string;
    after: string;
    message: string;
}) & {
    /** Paths or globs, from the folder that Quorum was started in. */
    paths?: readonly string[] | undefined;
}>;
/** Every kind of change as two trees. All later reads come from them, never from disk. */
export type Change = Readonly<{
    repo: Repository;
    /** The ids of two trees, or of commits that stand for their trees. */
    before: string;
    after: string;
    /** What the author says about it: commit messages or a pull request's text. */
    message: string;
    files: readonly ChangedFile[];
    /** Uncommitted work that the trees do not show as it is. */
    omitted: readonly Omission[];
    /** The files and folders that `after` does not show as they are, also outside the named paths. */
    outdated: readonly string[];
    /** How it was named, with its paths from the repository's root. */
    spec?: ChangeSpec;
    /** Where a change holds both commits and uncommitted work: the last of those commits. */
    lastCommit?: string | undefined;
    /** Known only for a pull request. */
    isFromFork?: boolean;
}>;
/** The change can be read until `use` ends. */
export declare function withChange<T>(realRepo: Repository, spec: ChangeSpec, use: (change: Change) => Promise<T>): Promise<T>;
/** The `top` magic also keeps a leading colon from being read as magic. */
export declare const pathspecOf: (repo: Repository, path: string) => string;
