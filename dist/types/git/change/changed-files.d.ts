import type { Repository } from "../repository.js";
export type FileVersion = Readonly<{
    path: string;
    mode: string;
    blob: string;
    size: number;
}>;
/** An added file has no `before`, a deleted one no `after`; a renamed one has two paths. */
export type ChangedFile = Readonly<{
    /** The new path, or the last one of a deleted file. */
    path: string;
    before: FileVersion | undefined;
    after: FileVersion | undefined;
}>;
export declare const versionsOf: (file: ChangedFile) => FileVersion[];
export declare function listChangedFiles(repo: Repository, before: string, after: string, pathspecs?: readonly string[]): Promise<ChangedFile[]>;
