import { statSync } from "node:fs";
import { resolve } from "node:path";
import { QuorumError } from "../../base/errors.ts";
import type { Severity } from "../../finding/report.ts";
import type { Repository } from "../../git/repository.ts";
import type { Rule } from "../../review/gather/rules/load-rules.ts";
import { workTree } from "../../review/gather/rules/rule-tree.ts";
import { describeScope, readTeamRules } from "../../review/gather/rules/team-rules.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { FolderSettings } from "../../settings/options/table.ts";
import { pathInRepository } from "../../settings/repository-files.ts";

export type RuleList = Readonly<{
  rules: readonly Readonly<{ file: string; scope: string; severity: Severity | null; reader: Rule["reader"] }>[];
  unused: readonly Readonly<{ file: string; reason: string }>[];
  /** What settings files below the root set. */
  folders: readonly FolderSettings[];
}>;

/** The rules of the work tree: all, or those that cover these files and folders. A file need not exist yet. */
export async function listRules(repo: Repository, config: Configuration, typed: readonly string[]): Promise<RuleList> {
  const tree = await workTree(repo);
  const team = await readTeamRules(tree, config);
  const paths = typed.flatMap((name) => {
    const absolute = resolve(repo.root, repo.prefix, name);
    const path = pathInRepository(repo, absolute);
    if (path === undefined)
      throw new QuorumError(`\`${name}\` is outside this repository.`, `Name a path inside ${repo.root}.`);
    if (!statSync(absolute, { throwIfNoEntry: false })?.isDirectory()) return path;
    const folder = path && `${path}/`;
    return [folder, ...[...tree.paths].filter((file) => file.startsWith(folder))];
  });
  const isAsked = ({ covers }: Pick<Rule, "covers">): boolean => typed.length === 0 || paths.some(covers);
  const idle = team.matchingNothing(paths);
  return {
    rules: team.rules
      .filter((rule) => isAsked(rule) && !idle.includes(rule))
      .map((rule) => ({
        file: rule.file,
        scope: describeScope(rule),
        severity: rule.severity ?? null,
        reader: rule.reader,
      })),
    unused: [
      ...team.unused
        .filter(({ isFault }) => isFault || typed.length === 0)
        .map(({ file, reason }) => ({ file, reason })),
      ...team.excluded.filter(isAsked).map(({ file }) => ({ file, reason: "it is excluded" })),
      ...idle.map((rule) => ({ file: rule.file, reason: `no file matches ${describeScope(rule)}` })),
    ],
    folders: (config.settings.folders ?? []).filter(({ folder }) =>
      isAsked({ covers: (path) => path.startsWith(folder) }),
    ),
  };
}
