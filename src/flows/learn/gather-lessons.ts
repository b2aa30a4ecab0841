import pLimit from "p-limit";
import { QuorumError } from "../../base/errors.ts";
import { TEAM_FILE } from "../../finding/dismissals/team-dismissal.ts";
import type { Repository } from "../../git/repository.ts";
import { findRepository, listRemotes } from "../../hosts/find-repository.ts";
import type { Lesson } from "../../review/learn/rule-file.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { loadDismissals } from "../local/store/dismissals.ts";
import { loadTeamDismissals } from "../local/store/team-dismissals.ts";
import { lessonsOfPull } from "./pull-lessons.ts";

const PULLS_AT_ONCE = 3;

type Gathered = Readonly<{ lessons: Lesson[]; pullsRead: number; notices: string[] }>;

/** Every dismissal that a rule could have spared, the newest of each source first. A source that fails is named. */
export async function gatherLessons(repo: Repository, config: Configuration, pulls: number): Promise<Gathered> {
  const notices: string[] = [];
  let pullsRead = 0;
  const without = (source: string) => (error: unknown) => {
    if (!(error instanceof QuorumError)) throw error;
    notices.push(`Nothing is learned from ${source}: ${error.message}`);
    return [];
  };

  async function fromPulls(): Promise<Lesson[]> {
    const { env, settings } = config;
    const repository = await findRepository(repo, env, settings.host).catch(async (error) => {
      // A repository without a remote has no pull requests to miss.
      if ((await listRemotes(repo)).length > 0 || settings.host) throw error;
    });
    if (!repository) return [];
    const { host, ...hosted } = repository;
    if (!hosted.token) throw new QuorumError("It takes a token to tell who has write access.", host.tokenAdvice);
    const read = async (number: number): Promise<Lesson[]> => {
      const lessons = await lessonsOfPull(host, await host.open(env, hosted, number));
      pullsRead++;
      return lessons;
    };
    const numbers = await host.listRecent(env, hosted, pulls);
    const found = await pLimit(PULLS_AT_ONCE).map(numbers, (number) =>
      read(number).catch(without(`pull request ${number}`)),
    );
    return found.flat();
  }

  const [own, team, ofPulls] = await Promise.all([
    loadDismissals(repo).catch(without("this clone's dismissals")),
    excludedBy(config.exclusions)(TEAM_FILE) ? [] : loadTeamDismissals(repo).catch(without("the team's dismissals")),
    pulls > 0 ? fromPulls().catch(without("pull requests")) : [],
  ]);
  // A rule cannot turn off a built-in check.
  const stored = [...team.filter(({ isChecked }) => !isChecked), ...own.filter(({ support }) => support !== "checked")]
    .sort((a, b) => b.dismissedAt.localeCompare(a.dismissedAt))
    .map((finding) => ({ finding, file: finding.file, reason: finding.reason ?? "" }));
  return { lessons: [...stored, ...ofPulls], pullsRead, notices };
}
