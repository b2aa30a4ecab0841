import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Environment } from "../../base/environment.ts";
import { quietly } from "../../base/errors.ts";
import { type Change, type ChangeSpec, withChange } from "../../git/change/change.ts";
import { type ChangeChoice, chooseChange } from "../../git/change/choose-change.ts";
import { inspectRange, pointToBranch } from "../../git/change/inspect-range.ts";
import { changedPaths } from "../../git/changed-paths.ts";
import { defaultBranchTips, type Tips } from "../../git/default-branch.ts";
import { changedPathsNamed } from "../../git/list-paths.ts";
import { findCommit, openRepository, type Repository } from "../../git/repository.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { type Seating, type SeatingOptions, seatReviewers } from "../../reviewers/seating.ts";
import { findForks } from "../../settings/gained-exclusions.ts";
import { type Configuration, loadSettings, type SettingsRequest } from "../../settings/load-settings.ts";
import { withLocalExclusions } from "../../settings/local-exclusions.ts";
import { parseContextFile } from "../../settings/named-file.ts";
import { pathInRepository } from "../../settings/repository-files.ts";
import { REPOSITORY_FILES } from "../../settings/settings-file.ts";
import { loadDismissals } from "./store/dismissals.ts";

export type LocalReview = Pick<SeatingOptions, "confirm"> &
  Pick<ReviewRequest, "impactThread"> &
  Readonly<{
    cwd: string;
    env: Environment;
    choice: ChangeChoice | ChangeSpec;
    given: object;
    /** For a caller who is trusted less than the user: narrows the settings, and seats the reviewers. */
    restrict?: (config: Configuration) => Promise<Readonly<{ config: Configuration; seating: Seating }>>;
  }>;

/** The request for a change in the user's own clone, as the terminal and the library make it. */
export async function withLocalRequest<T>(local: LocalReview, use: (request: ReviewRequest) => Promise<T>): Promise<T> {
  const { cwd, env, given, confirm, impactThread } = local;
  const spec = "kind" in local.choice ? local.choice : chooseChange(local.choice);
  const repo = await openRepository(cwd, env);
  const unreadable: string[] = [];
  const dismissed = await loadDismissals(repo, (notice) => unreadable.push(notice));
  return withChange(repo, spec, async (change) => {
    // The grammars load while the settings do.
    impactThread?.warmUp(change.files.flatMap(({ before }) => before?.path ?? []));
    const loaded = await configure({ door: "terminal", cwd, env, repo, given }, change, spec);
    const { config = loaded, seating } = (await local.restrict?.(loaded)) ?? {};
    const hasWork = change.files.length > 0;
    const {
      seats,
      choseChecks,
      notices: advice,
    } = seating ?? (await seatReviewers(config, hasWork ? { confirm } : {}));
    const elsewhere = !hasWork && spec.kind === "uncommitted" ? await pointToBranch(repo) : [];
    const notices = [...config.notices, ...unreadable, ...(hasWork ? advice : elsewhere)];
    return use({
      change,
      config: { ...config, notices },
      seats,
      choseChecks,
      dismissed,
      ...(impactThread && { impactThread }),
    });
  });
}

async function configure(request: SettingsRequest, change: Change, spec: ChangeSpec): Promise<Configuration> {
  // Uncommitted settings are the user's own. Commits may be somebody else's, as in a pull request.
  const isCommitted = ["commit", "range", "trees", "branch"].includes(spec.kind);
  const ofDefault = defaultBranchTips(change.repo);
  const [loaded, range, tips, forks] = await Promise.all([
    settingsFor(request, isCommitted ? { ...change, after: change.lastCommit ?? change.after } : undefined),
    spec.kind === "range" ? inspectRange(change, spec) : undefined,
    spec.kind === "branch" ? baseTips(change.repo, spec.base, ofDefault) : undefined,
    ofDefault.then((tips) => findForks(change.repo, tips)),
  ]);
  // What HEAD excludes is settled, unless the commits under review edit the settings.
  const settled = [
    ...(loaded.rulesTree ? [] : ["HEAD"]),
    ...(isCommitted ? [change.before] : []),
    ...(range ? [range.baseCommit] : []),
    ...(tips?.bases ?? []),
  ];
  const config = await withLocalExclusions(loaded, change.repo, {
    settled,
    ahead: tips?.local ?? [],
    forks,
    after: change.after,
  });
  const workTreeRules = isCommitted ? "unedited" : "all";
  return { ...config, workTreeRules, notices: [...config.notices, ...(range?.notices ?? [])] };
}

async function baseTips(repo: Repository, base: string | undefined, ofDefault: Promise<Tips>): Promise<Tips> {
  const named = base && (await findCommit(repo, base));
  return named ? { bases: [named], local: [] } : ofDefault;
}

/** The work tree's settings, unless these commits edit them, a file that they name, or one that either links to. */
async function settingsFor(request: SettingsRequest, commits: Change | undefined): Promise<Configuration> {
  async function ofBaseIfEdited(paths: readonly string[]): Promise<Configuration | undefined> {
    if (!commits || paths.length === 0) return undefined;
    const { repo, before, after } = commits;
    const [edited] = await changedPaths(repo, before, after, paths);
    if (!edited) return undefined;
    const config = await loadSettings({ ...request, rulesTree: before });
    return {
      ...config,
      notices: [...config.notices, `This change edits ${edited}, so it is reviewed under the settings of its base.`],
    };
  }
  const files = commits ? await changedPathsNamed(commits.repo, commits.before, commits.after, REPOSITORY_FILES) : [];
  const ofBase = await ofBaseIfEdited([...files, ".env", `${request.repo?.prefix}.env`]);
  if (ofBase) return ofBase;
  const config = await loadSettings(request);
  if (!commits) return config;
  const { repo } = commits;
  const { promptFile, contextFile } = config.settings;
  const paths = { promptFile, contextFile: contextFile.map((entry) => parseContextFile(entry).path) };
  const named = (["promptFile", "contextFile"] as const)
    .filter((key) => config.origins.get(key)?.trust === "repository")
    .flatMap((key) => paths[key] ?? [])
    .flatMap((path) => pathInRepository(repo, path) || []);
  const linked = [...REPOSITORY_FILES, ...config.nestedFiles, ...named].flatMap((path) => {
    const target = pathInRepository(repo, quietly(() => realpathSync(resolve(repo.root, path))) ?? path);
    return target && target !== path ? target : [];
  });
  return (await ofBaseIfEdited([...named, ...linked])) ?? config;
}
