import { digest } from "../../../finding/identity/digest.ts";
import type { Change } from "../../../git/change/change.ts";
import { ruleDigests } from "../../../review/gather/rules/team-rules.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import { modelOf } from "../../../reviewers/seating.ts";
import type { Configuration } from "../../../settings/load-settings.ts";

/** Hashes of what the reviewers are asked, and of who they are. A file counts as read only under the same. */
export type Instructions = Readonly<{
  prompts: string;
  /** The models and their effort. Undefined if no model has been seated yet. */
  panel: string | undefined;
  /** By path, for the files that a rule covers. */
  rules: ReadonlyMap<string, string>;
}>;

export async function hashInstructions(
  change: Change,
  config: Configuration,
  models: readonly Seat[],
  lastPanel: string | undefined,
): Promise<Instructions> {
  const { lens, prompt, promptFile, exclude, effort } = config.settings;
  const names = models.map((seat) => `${seat.kind}:${modelOf(seat, config)}`).sort();
  return {
    prompts: digest(lens, prompt, promptFile, exclude),
    // A run without keys, such as a fork's, is no new panel: what the models have read stays read.
    panel: models.length > 0 ? digest(names, effort) : lastPanel,
    rules: await ruleDigests(change, config),
  };
}
