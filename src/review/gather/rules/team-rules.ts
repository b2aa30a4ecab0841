import { groupBy, unique, uniqueBy } from "../../../base/collections.ts";
import { shorten } from "../../../base/text/text.ts";
import { digest } from "../../../finding/identity/digest.ts";
import type { NotReviewed } from "../../../finding/report.ts";
import type { Change } from "../../../git/change/change.ts";
import { changedPaths } from "../../../git/changed-paths.ts";
import { excludedBy } from "../../../settings/excluded-by.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { isSettingsFile } from "../../../settings/settings-file.ts";
import { FORMATS } from "./formats.ts";
import { isForAll, loadRules, type Rule, type Unused } from "./load-rules.ts";
import { type RuleTree, ruleTreeOf } from "./rule-tree.ts";

export type TeamRules = Readonly<{
  /** Those that may be sent. */
  rules: readonly Rule[];
  /** Rules whose files are excluded. `isNew`: by an exclusion that the change's base does not have. */
  excluded: readonly (Rule & Readonly<{ isNew: boolean }>)[];
  unused: readonly Unused[];
  /** The rules whose globs match none of these files, nor any other of the repository. */
  matchingNothing: (paths: readonly string[]) => Rule[];
}>;

export const NO_RULES: TeamRules = { rules: [], excluded: [], unused: [], matchingNothing: () => [] };

const isWithin = (rule: Rule, other: Rule): boolean =>
  rule.folder.startsWith(other.folder) &&
  (other.globs.length === 0 || (rule.folder === other.folder && `${rule.globs}` === `${other.globs}`));

/** Ignored when copies are compared: a format without front matter reads it as part of the rule's text. */
const FRONT_MATTER = /^---\n.*?\n---\s+/s;

/** Teams keep one text under the names that several tools expect. The widest copy stays, and among equals the first. */
function withoutCopies(rules: readonly Rule[]): Rule[] {
  const byText = groupBy(rules, ({ text, severity }) => `${severity}\n${text.replace(FRONT_MATTER, "")}`);
  const copies = [...byText.values()].flatMap((same) =>
    same.filter((rule, at) =>
      same.some((other, index) => isWithin(rule, other) && (index < at || !isWithin(other, rule))),
    ),
  );
  return rules.filter((rule) => !copies.includes(rule));
}

export async function readTeamRules(
  tree: RuleTree,
  { exclusions }: Pick<Configuration, "exclusions">,
): Promise<TeamRules> {
  const loaded = await loadRules(tree);
  const [isExcluded, isSettled] = [excludedBy(exclusions), excludedBy(exclusions.filter(({ isNew }) => !isNew))];
  const isKeptHere = ({ file, via }: Rule): boolean => [file, ...via].some(isExcluded);
  const rules = withoutCopies(loaded.rules.filter((rule) => !isKeptHere(rule)));
  return {
    rules,
    excluded: loaded.rules
      .filter(isKeptHere)
      .map((rule) => ({ ...rule, isNew: ![rule.file, ...rule.via].some(isSettled) })),
    unused: uniqueBy(loaded.unused, ({ file }) => file),
    matchingNothing(paths) {
      const all = [...paths, ...tree.paths];
      return rules.filter((rule) => rule.globs.length > 0 && !all.some(rule.covers));
    },
  };
}

export const rulesOfChange = async (change: Change, config: Configuration): Promise<TeamRules> =>
  readTeamRules(await ruleTreeOf(change, config), config);

/** "all files", "api/", "*.ts, *.tsx in web/". */
export const describeScope = (rule: Rule): string =>
  isForAll(rule) ? "all files" : [rule.globs.join(", "), rule.folder].filter(Boolean).join(" in ");

/**
 * A change that excludes a rule file must not get round that rule, and the file must not be sent either. So the files
 * that the rule covers count as unread. Settings files are spared, so that the exclusion can be committed alone.
 */
export function withoutTheirRules({ excluded }: TeamRules, paths: readonly string[]): NotReviewed[] {
  return paths
    .filter((path) => !isSettingsFile(path))
    .flatMap((path) => {
      const rule = excluded.find(({ isNew, covers }) => isNew && covers(path));
      const reason = `an exclusion that the base of this change does not have yet keeps ${rule?.file} from its review`;
      return rule ? { file: path, reason, byDesign: false, cause: "withheld" } : [];
    });
}

const MOST_NAMED = 5;

export function someOf(names: readonly string[]): string {
  const all = unique(names);
  return all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "");
}

/** What a review of these files must say of the rules that it goes without. */
export function ruleNotices({ excluded, unused, matchingNothing }: TeamRules, paths: readonly string[]): string[] {
  const faults = unused.filter(({ isFault }) => isFault).map(({ file, reason }) => `${file} (${reason})`);
  const kept = excluded.filter(({ covers }) => paths.some(covers)).map(({ file }) => file);
  const idle = matchingNothing(paths).map((rule) => `${rule.file} (${shorten(describeScope(rule), 80)})`);
  return [
    faults.length > 0 && `Rules that cannot be used: ${someOf(faults)}.`,
    kept.length > 0 &&
      `Rules that are excluded, so that no reviewer sees them: ${someOf(kept)}. A \`!pattern\` in \`exclude\` takes a file back.`,
    idle.length > 0 && `Rules that match no file: ${someOf(idle)}.`,
  ].filter((notice) => notice !== false);
}

/** Whoever has just written a rule expects it to hold, so they are told where it does not yet. */
export async function editedRuleNotices(
  change: Change,
  { rulesTree, workTreeRules }: Configuration,
): Promise<string[]> {
  const { repo, files, before, lastCommit } = change;
  if (!rulesTree && workTreeRules === "all") return [];
  const edited = files.map(({ path }) => path).filter((file) => FORMATS.some(({ path }) => path.test(file)));
  // With `--branch`, a rule that only the uncommitted work edits does hold.
  const mayHold = edited.length > 0 && !rulesTree && workTreeRules && lastCommit;
  const committed = mayHold ? await changedPaths(repo, before, lastCommit) : edited;
  const waiting = edited.filter((file) => committed.includes(file));
  return waiting.length > 0
    ? [`A change is reviewed under the rules of its base, so its edits to ${someOf(waiting)} do not hold yet.`]
    : [];
}

/**
 * For each file of the change, a digest of the rules and the folders' prompts that cover it; none if there are none.
 * A file that was reviewed under another digest must be read again.
 */
export async function ruleDigests(change: Change, config: Configuration): Promise<Map<string, string>> {
  const { rules } = await rulesOfChange(change, config);
  const hashed = rules.map(({ covers, file, severity, text }) => ({ covers, hash: digest(file, severity, text) }));
  return new Map(
    change.files.flatMap(({ path }) => {
      const own = hashed.filter(({ covers }) => covers(path)).map(({ hash }) => hash);
      const prompts = (config.settings.folders ?? []).flatMap(({ folder, prompt }) =>
        prompt && path.startsWith(folder) ? prompt : [],
      );
      return own.length + prompts.length > 0 ? [[path, digest(own, prompts)] as const] : [];
    }),
  );
}
