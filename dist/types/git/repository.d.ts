import type { Environment } from "../base/environment.js";
export type Repository = Readonly<{
    root: string;
    env: Environment;
    /** Where Quorum was started, from the root: empty, or a folder with a trailing slash. */
    prefix: string;
    /** This worktree's own git folder. */
    gitDir: string;
    /** The git folder that all worktrees share. */
    commonDir: string;
    indexFile: string;
    objectsDir: string;
    emptyTree: string;
}>;
export declare function openRepository(cwd: string, env: Environment): Promise<Repository>;
export declare function createRepository(root: string, env: Environment): Promise<Repository>;
export declare const findCommit: (repo: Repository, revision: string) => Promise<string | undefined>;
export declare const isShallow: (repo: Repository) => Promise<boolean>;
export type Commit = Readonly<{
    sha: string;
    parents: readonly string[];
    author: string;
    message: string;
}>;
/** Reads the object itself, because at the edge of a shallow clone `git log` hides the parents. */
export declare function readCommit(repo: Repository, sha: string): Promise<Commit>;
