import { groupBy } from "../../../base/collections.ts";
import { digest } from "../../../finding/identity/digest.ts";
import type { Change } from "../../../git/change/change.ts";
import { ruleDigests } from "../../../review/gather/rules/team-rules.ts";
import { teamDismissalsOf } from "../../../review/merge/team-dismissals.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import { modelOf } from "../../../reviewers/seating.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { thresholdAt } from "../../../settings/thresholds.ts";

/** Hashes of what the reviewers are asked, and of who they are. A file counts as read only under the same. */
export type Instructions = Readonly<{
  prompts: string;
  /** The models and their effort. Undefined if no model has been seated yet. */
  panel: string | undefined;
  /** By path, for the files that a rule covers, or in which something may have hidden a finding. */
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
    rules: await withFilters(await ruleDigests(change, config), change, config),
  };
}

/** A finding that was hidden is not remembered, so its file must be read again once what hid it has changed. */
async function withFilters(
  rules: ReadonlyMap<string, string>,
  change: Change,
  config: Configuration,
): Promise<Map<string, string>> {
  const { settings } = config;
  const dismissedIn = groupBy((await teamDismissalsOf(change, config)).entries, ({ file }) => file);
  const all = new Map(rules);
  for (const { path } of change.files) {
    const least = thresholdAt(settings, "minSeverity", path);
    const filters = [
      ...(least === "info" ? [] : [least, thresholdAt(settings, "failOn", path)]),
      ...(settings.minVotes > 1 ? [settings.minVotes] : []),
      ...(dismissedIn.get(path) ?? []).map(({ id }) => id),
    ];
    if (filters.length > 0) all.set(path, digest(rules.get(path), filters));
  }
  return all;
}
