import type { ChangeSpec } from "./change.js";
/** Which change to look at. With nothing set: all uncommitted work, new files included. */
export type ChangeChoice = Readonly<{
    staged?: boolean | undefined;
    unstaged?: boolean | undefined;
    /** All that differs from where this branch left the default branch, or `base`, uncommitted work included. */
    branch?: boolean | undefined;
    /** These files or folders as they stand, changed or not. `true` takes them from `paths`. */
    whole?: boolean | readonly string[] | undefined;
    /** One commit, against its first parent. */
    commit?: string | undefined;
    /** The commits since the merge base of `base` and `head`. */
    base?: string | undefined;
    head?: string | undefined;
    /** Only these files or folders. */
    paths?: readonly string[] | undefined;
}>;
export declare function chooseChange(choice: ChangeChoice): ChangeSpec;
