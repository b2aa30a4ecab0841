import type { Environment } from "../../base/environment.js";
import type { Impact } from "../../finding/impact.js";
import { type ChangeChoice } from "../../git/change/choose-change.js";
export type ImpactOptions = ChangeChoice & Readonly<{
    /** A folder in the repository. The current one by default. */
    cwd?: string | undefined;
    /** The variables that git runs with. Those of the process by default. */
    env?: Environment | undefined;
}>;
/** What a change touches, who calls it, and what it certainly breaks. No model is asked. */
export declare function findImpact(options?: ImpactOptions): Promise<Impact>;
