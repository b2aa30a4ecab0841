import { lstatSync } from "node:fs";
import { join } from "node:path";
import { uniqueBy } from "../../base/collections.ts";
import type { Environment } from "../../base/environment.ts";
import { QuorumError, quietly } from "../../base/errors.ts";
import { holdsCredentials } from "../../base/files/file-kinds.ts";
import { countOf } from "../../base/text/text.ts";
import { withChange } from "../../git/change/change.ts";
import { findCommit, openRepository, type Repository } from "../../git/repository.ts";
import { OWN_FOLDER } from "../../review/gather/rules/formats.ts";
import { type RuleTree, workTree } from "../../review/gather/rules/rule-tree.ts";
import { readTeamRules } from "../../review/gather/rules/team-rules.ts";
import { draftRules } from "../../review/learn/draft-rules.ts";
import { type Lesson, learnedIn, type ProposedRule, type RuleDraft, ruleFileOf } from "../../review/learn/rule-file.ts";
import { type SeatingOptions, seatReviewers } from "../../reviewers/seating.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { withLocalExclusions } from "../../settings/local-exclusions.ts";
import { createWorkFile, whyNotCreated } from "../local/fix/work-file.ts";
import { consult, modelsOf } from "../pull-request/reviewers.ts";
import { gatherLessons } from "./gather-lessons.ts";

type Request = Pick<SeatingOptions, "confirm"> &
  Readonly<{ cwd: string; env: Environment; given: object; pulls: number; onNotice: (notice: string) => void }>;

/** With `dry-run`, no model is asked, and `rules` is undefined. `failure`: no model answered. */
export type Learned = Readonly<{
  lessons: readonly Lesson[];
  pullsRead: number;
  rules?: readonly ProposedRule[];
  failure?: string;
}>;

const MOST_LESSONS = 60;

/** Turns dismissals into rule files in the work tree, for a person to read and commit. */
export async function learn({ cwd, env, given, pulls, confirm, onNotice }: Request): Promise<Learned> {
  const repo = await openRepository(cwd, env);
  const head = (await findCommit(repo, "HEAD")) ?? repo.emptyTree;
  const loaded = await loadSettings({ door: "terminal", cwd, env, repo, given });
  const config = await withLocalExclusions(loaded, repo, { settled: [head], after: head });
  const tree = await workTree(repo);
  const { pullsRead, notices, ...gathered } = await gatherLessons(repo, config, pulls);
  const all = await worthAsking(gathered.lessons, tree, config);
  const lessons = all.slice(0, MOST_LESSONS);
  for (const notice of [...config.notices, ...notices]) onNotice(notice);
  if (all.length > lessons.length)
    onNotice(`${countOf(all.length - lessons.length, "dismissal")} left out: one run reads ${MOST_LESSONS}.`);
  if (config.settings.dryRun || lessons.length === 0) return { lessons, pullsRead };

  const { seats } = await seatReviewers(config, { confirm });
  if (modelsOf(seats).length === 0)
    throw new QuorumError(
      "It takes a model to word rules, and none is seated.",
      "`quorum doctor` says how to add one.",
    );
  const { rules: known } = await readTeamRules(tree, config);
  // With uncommitted work, whose secrets a local dismissal's reason may repeat.
  const outcome = await withChange(repo, { kind: "uncommitted" }, (change) =>
    consult(change, config, { withSeats: (use) => use(seats) }).ask((request) => draftRules(request, lessons, known)),
  );
  if ("failure" in outcome) return { lessons, pullsRead, failure: outcome.failure };
  return { lessons, pullsRead, rules: await writeRules(repo, outcome.reply) };
}

/** Each finding once, those with a reason first, less those that a rule was learned from or that no model may see. */
async function worthAsking(lessons: readonly Lesson[], tree: RuleTree, config: Configuration): Promise<Lesson[]> {
  const ruleFiles = await tree.read([...tree.paths].filter((path) => OWN_FOLDER.test(path)));
  const learned = new Set([...ruleFiles.values()].flatMap(learnedIn));
  const isExcluded = excludedBy(config.exclusions);
  const fresh = lessons.filter(
    ({ finding, file }) => !learned.has(finding?.id ?? "") && !(file && (isExcluded(file) || holdsCredentials(file))),
  );
  return uniqueBy([...fresh.filter(({ reason }) => reason), ...fresh], ({ finding }) => finding?.id);
}

async function writeRules(repo: Repository, drafts: readonly RuleDraft[]): Promise<ProposedRule[]> {
  const exists = (file: string): boolean => quietly(() => lstatSync(join(repo.root, file))) !== undefined;
  const rules: ProposedRule[] = [];
  for (const draft of drafts) {
    const rule = ruleFileOf(draft, exists);
    const refusal =
      (await whyNotCreated(repo, rule.file)) ?? (await createWorkFile(repo, rule.file, Buffer.from(rule.content)));
    if (refusal)
      throw new QuorumError(
        `Cannot write ${rule.file}: ${refusal}.`,
        "Make .quorum/rules a folder that you may write to.",
      );
    rules.push(rule);
  }
  return rules;
}
