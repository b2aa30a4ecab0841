import { type Change, withChange } from "../change/change.ts";
import { type ChangeChoice, chooseChange } from "../change/choose-change.ts";
import { openRepository } from "../change/repository.ts";
import type { Environment } from "../environment.ts";
import { type SeatingOptions, seatReviewers } from "../reviewers/seating.ts";
import { type Configuration, loadSettings } from "../settings/load-settings.ts";
import { REPOSITORY_FILES } from "../settings/settings-file.ts";
import { loadDismissals } from "../store/dismissals.ts";
import type { ReviewRequest } from "./request.ts";

export type LocalReview = Pick<SeatingOptions, "confirm"> &
  Readonly<{ cwd: string; env: Environment; choice: ChangeChoice; given: object }>;

/** The request for a change in the user's own clone, as the terminal and the library make it. */
export async function withLocalRequest<T>(local: LocalReview, use: (request: ReviewRequest) => Promise<T>): Promise<T> {
  const { cwd, env, given, confirm } = local;
  const spec = chooseChange(local.choice);
  const repo = await openRepository(cwd, env);
  const settingsRequest = { door: "terminal", cwd, env, repo, given } as const;
  const ofWorkTree = await loadSettings(settingsRequest);
  const unreadable: string[] = [];
  const dismissed = await loadDismissals(repo, (notice) => unreadable.push(notice));
  return withChange(repo, spec, async (change) => {
    // Uncommitted settings are the user's own. Commits may be somebody else's, as in a pull request.
    const edited = spec.kind === "commit" || spec.kind === "range" ? editedRules(change, ofWorkTree) : undefined;
    const config = edited ? await loadSettings({ ...settingsRequest, rulesTree: change.before }) : ofWorkTree;
    const hasWork = change.files.length > 0;
    const seating = await seatReviewers(config, { confirm: hasWork ? confirm : undefined });
    const notices = [
      ...config.notices,
      ...unreadable,
      ...(edited ? [`This change edits ${edited}, so it is reviewed under the settings of its base.`] : []),
      ...(hasWork ? seating.notices : []),
    ];
    return use({ change, config: { ...config, notices }, seats: seating.seats, dismissed });
  });
}

function editedRules(change: Change, { settings, origins }: Configuration): string | undefined {
  const named = (["promptFile", "contextFile"] as const)
    .filter((key) => origins.get(key)?.trust === "repository")
    .flatMap((key) => settings[key] ?? [])
    .map((entry) => entry.replace(/^([^=]+=)?(\.\/)?/, ""));
  return [...REPOSITORY_FILES, ...named].find((path) => change.files.some((file) => file.path === path));
}
