import type { Environment } from "../../base/environment.ts";
import { messageOf } from "../../base/errors.ts";
import { defaultBranchTips } from "../../git/default-branch.ts";
import { findCommit, openRepository, type Repository } from "../../git/repository.ts";
import { findForks } from "../../settings/gained-exclusions.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { withLocalExclusions } from "../../settings/local-exclusions.ts";
import { readClaudeCodeReviewerFile } from "../../settings/replaced-tools/claude-code-reviewer-file.ts";
import type { Attempt } from "./attempt.ts";

type Place = Readonly<{ cwd: string; env: Environment }> & Partial<Pick<Attempt, "occasion">>;

/** With `broken`, some source could not be read, and `config` is what is left without it. */
export type GateSettings = Readonly<{ config: Configuration; broken?: string }>;

/** The settings for a commit of `tree` on top of `parent`. Whatever is wrong with them, the built-in checks can still run. */
export async function loadGateSettings(
  place: Place,
  repo?: Repository,
  parent?: string,
  tree?: string,
): Promise<GateSettings> {
  const { cwd, env } = place;
  const load = async (rules: Repository | undefined, variables: Environment): Promise<Configuration> => {
    const lowest = await readClaudeCodeReviewerFile(variables);
    const config = await loadSettings({
      door: "gate",
      cwd,
      env: variables,
      repo: rules,
      rulesTree: parent ?? rules?.emptyTree,
      lowest,
    });
    return withoutDotenvModels(config);
  };
  const withNewerExclusions = async (config: Configuration, repo: Repository): Promise<Configuration> => {
    const tips = await defaultBranchTips(repo);
    // What is pushed need not be HEAD, from which forks are found.
    const ahead = place.occasion === "push" ? [...tips.bases, ...tips.local] : [];
    const forks = await findForks(repo, tips);
    return withLocalExclusions(config, repo, { settled: parent ? [parent] : [], ahead, forks, after: tree });
  };
  try {
    const config = await load(repo, env);
    if (!repo) return { config };
    return await withNewerExclusions(config, repo).then(
      (config) => ({ config }),
      (error) => ({ config, broken: messageOf(error) }),
    );
  } catch (error) {
    const config = await load(undefined, env)
      .catch(() => load(undefined, { QUORUM_ON_ERROR: env.QUORUM_ON_ERROR }))
      .catch(() => load(undefined, {}));
    return { config, broken: messageOf(error) };
  }
}

/** The settings for the next commit here, also outside a repository. */
export async function loadGateSettingsAtHead(place: Place, known?: Repository): Promise<GateSettings> {
  const repo = known ?? (await openRepository(place.cwd, place.env).catch(() => undefined));
  return loadGateSettings(place, repo, repo && (await findCommit(repo, "HEAD")));
}

/** `.env` is read from disk, where the commit's author can edit it. So it gives keys, but picks no model. */
export function withoutDotenvModels(config: Configuration): Configuration {
  const isKept = ([name]: [string, unknown]): boolean => !(config.fromDotenv.has(name) && name.endsWith("_MODEL"));
  return { ...config, env: Object.fromEntries(Object.entries(config.env).filter(isKept)) };
}
