import { messageOf } from "../../../base/errors.ts";
import { findSecrets } from "../../../base/secrets/find-secrets.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { type Attempt, type Decision, together } from "../attempt.ts";
import { feedbackOnDoubt, feedbackOnFailure, notReviewedNote } from "../feedback.ts";
import { loadGateSettingsAtHead } from "../gate-settings.ts";
import { judgeCommit } from "../judge.ts";
import { openRounds } from "../rounds.ts";
import { TooMuchToStage } from "../staging/stage.ts";
import { type Foresight, type ShellCommand, withForesight } from "./foresee.ts";

const ASKED = "Asked the agent to commit in a command of its own.";
const TOO_MUCH = "it stages more than can be tried out, so ignore what does not belong and use `git add` beforehand";

/** Decides on an agent's shell command that may hold a commit. */
export function judgeCommand(shell: ShellCommand, attempt: Attempt): Promise<Decision> {
  return withForesight(shell, (foresight) => judgeForesight(foresight, shell.command, attempt)).catch((error) =>
    error instanceof TooMuchToStage
      ? { feedback: `${feedbackOnDoubt(TOO_MUCH)} ${error.message}`, notes: [ASKED, error.message] }
      : judgeUnreviewed(messageOf(error), attempt),
  );
}

async function judgeForesight({ commits, doubt }: Foresight, command: string, attempt: Attempt): Promise<Decision> {
  const judgeAll = async (): Promise<Decision> =>
    together(await Promise.all(commits.map((commit) => judgeCommit(commit, attempt))));
  if (!doubt) return judgeAll();

  const repo = commits[0]?.repo ?? (await openRepository(attempt.cwd, attempt.env).catch(() => undefined));
  const notes = [ASKED];
  // The command may write its secret to a file, where no check would see it before the commit.
  if ((await findSecrets(command)).some(({ certainty }) => certainty !== "possible")) {
    return { feedback: feedbackOnDoubt("it holds a secret, which an earlier step may write to a file"), notes };
  }
  if (!(await markAsked(repo, attempt))) return { feedback: feedbackOnDoubt(doubt), notes };
  const unreviewed = await judgeUnreviewed(`Its content could not be known beforehand: ${doubt}.`, attempt, repo);
  if (unreviewed.feedback) return { ...unreviewed, feedback: feedbackOnDoubt(doubt) };
  // The files as they stand are the best guess, and a secret in them must not get through this way.
  const guess = await judgeAll();
  await markAsked(repo, attempt);
  return guess.feedback
    ? guess
    : { notes: [...unreviewed.notes, ...guess.notes.map((note) => `Before the command ran: ${note}`)] };
}

/** Says whether the agent had been asked already. A review starts that afresh. */
async function markAsked(repo: Repository | undefined, attempt: Attempt): Promise<boolean> {
  const { rounds, save } = await openRounds(repo, attempt);
  await save({ ...rounds, asked: true });
  return rounds.asked === true;
}

/** When there is nothing to go on, `on-error` decides. */
export async function judgeUnreviewed(failure: string, attempt: Attempt, known?: Repository): Promise<Decision> {
  const { config } = await loadGateSettingsAtHead(attempt, known);
  const feedback = config.settings.onError === "deny" ? feedbackOnFailure(failure, attempt) : undefined;
  return { feedback, notes: [notReviewedNote(failure, attempt)] };
}
