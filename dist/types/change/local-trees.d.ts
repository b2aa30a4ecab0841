import type { Repository } from "./repository.js";
/** A path with changes that its tree does not show. */
export type Omission = Readonly<{
    path: string;
    cause: "conflict" | "repository" | "unreadable";
}>;
export type LocalTree = Readonly<{
    tree: string;
    omitted: readonly Omission[];
}>;
export declare function writeStagedTree(repo: Repository, pathspecs?: readonly string[]): Promise<LocalTree>;
/** The tree that `git add -A` would stage for these pathspecs, or for everything. */
export declare function writeWorkTree(repo: Repository, pathspecs: readonly string[]): Promise<LocalTree>;
