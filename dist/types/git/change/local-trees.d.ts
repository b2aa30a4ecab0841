import type { Repository } from "../repository.js";
/** A path with changes that its tree does not show. */
export type Omission = Readonly<{
    path: string;
    cause: "conflict" | "repository" | "unreadable" | "too-large" | "hidden";
}>;
export type LocalTree = Readonly<{
    tree: string;
    /** Among the paths that were asked for. */
    omitted: readonly Omission[];
    /** All files and folders that the tree does not show as they are. */
    outdated: readonly string[];
}>;
export declare function writeStagedTree(repo: Repository, pathspecs?: readonly string[]): Promise<LocalTree>;
/**
 * The tree that `git add -A` would stage. Outside the pathspecs it takes a new file only if that is code: the named
 * files are judged with their callers as they stand on disk, but other new files are none of the review's business.
 */
export declare function writeWorkTree(repo: Repository, pathspecs: readonly string[]): Promise<LocalTree>;
/** Edits that git was told to overlook. They are often private, so no tree takes them in. */
export declare function findHiddenEdits(repo: Repository, pathspecs: readonly string[]): Promise<Omission[]>;
