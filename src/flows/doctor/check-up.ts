import { unique } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { runGit } from "../../git/git.ts";
import { openRepository } from "../../git/repository.ts";
import { openSandbox } from "../../review/sandbox/sandbox.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import { loadSettings, type SettingsRequest } from "../../settings/load-settings.ts";
import { loadGateSettingsAtHead } from "../gate/gate-settings.ts";
import { findGates, type InstalledGate } from "../gate/install/find-gates.ts";
import { type KindState, surveyKinds, type Trial, tryReviewer } from "./try-reviewers.ts";

export type CheckUp = Readonly<{
  schemaVersion: 1;
  git: Readonly<{ version: string | null; repository: string | null; problem: string | null }>;
  /** Where the settings that are not at their defaults come from. */
  settings: readonly string[];
  gates: readonly InstalledGate[];
  /** What proofs run in, or why they cannot run. */
  sandbox: Readonly<{ program: string | null; problem: string | null }>;
  notices: readonly string[];
  kinds: readonly KindState[];
  reviewers: readonly Trial[];
}>;

/** Looks at git, the settings and the gates, and asks each seated reviewer a test question. */
export async function runCheckUp(
  { cwd, env, given }: Pick<SettingsRequest, "cwd" | "env" | "given">,
  onAsk: (reviewers: string[]) => void,
): Promise<CheckUp> {
  const [version, { repo, problem }] = await Promise.all([
    runGit({ root: cwd, env }, ["--version"]).then(
      ({ stdout }) => /\d\S*/.exec(stdout.toString())?.[0] ?? null,
      () => null,
    ),
    openRepository(cwd, env).then(
      (repo) => ({ repo, problem: null }),
      (error) => ({ repo: undefined, problem: messageOf(error) }),
    ),
  ]);
  const config = await loadSettings({ door: "terminal", cwd, env, repo, given: { ...given, format: undefined } });
  const { seats, notices } = await seatReviewers(config);
  if (seats.length > 0) onAsk(seats.map(({ name }) => name));

  const atGate = await loadGateSettingsAtHead({ cwd, env }, repo);
  const sandbox = await openSandbox(env);
  return {
    schemaVersion: 1,
    git: { version, repository: repo?.root ?? null, problem },
    settings: unique([...config.origins.values()].map(({ source }) => source)),
    gates: await findGates({ cwd, env }, atGate.config.settings.timeout),
    sandbox: "problem" in sandbox ? { program: null, ...sandbox } : { program: sandbox.program, problem: null },
    notices: [...config.notices, ...notices],
    kinds: await surveyKinds(config, seats),
    reviewers: await Promise.all(seats.map((seat) => tryReviewer(seat, config))),
  };
}
