import { runGit } from "../change/git.ts";
import { openRepository } from "../change/repository.ts";
import { unique } from "../collections.ts";
import { messageOf } from "../errors.ts";
import { formatDuration } from "../report/figures.ts";
import { printableJson, withoutLogCommands } from "../report/log-text.ts";
import { columns, hang, joinBlocks, prose, section } from "../report/terminal/layout.ts";
import { paint, type Screen, screenOf } from "../report/terminal/screen.ts";
import { type KindState, surveyKinds, type Trial, tryReviewer } from "../reviewers/check-up.ts";
import { seatReviewers } from "../reviewers/seating.ts";
import { loadSettings } from "../settings/load-settings.ts";
import { listOf } from "../text.ts";
import { tellLine } from "./lines.ts";
import { EXIT, writeResult } from "./output.ts";

type CheckUp = Readonly<{
  schemaVersion: 1;
  git: Readonly<{ version: string | null; repository: string | null; problem: string | null }>;
  /** Where the settings that are not at their defaults come from. */
  settings: readonly string[];
  notices: readonly string[];
  kinds: readonly KindState[];
  reviewers: readonly Trial[];
}>;

export async function runDoctor(given: Readonly<Record<string, unknown>>, asJson: boolean): Promise<void> {
  const [cwd, env] = [process.cwd(), process.env];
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
  if (seats.length > 0)
    tellLine(`Asking ${listOf(seats.map(({ name }) => name))} a test question with none of your code.`);

  const checkUp: CheckUp = {
    schemaVersion: 1,
    git: { version, repository: repo?.root ?? null, problem },
    settings: unique([...config.origins.values()].map(({ source }) => source)),
    notices: [...config.notices, ...notices],
    kinds: await surveyKinds(config, seats),
    reviewers: await Promise.all(seats.map((seat) => tryReviewer(seat, config))),
  };
  if (version === null) process.exitCode = EXIT.usage;
  else if (checkUp.reviewers.some(({ status }) => status === "failed")) process.exitCode = EXIT.notReviewed;
  await writeResult(
    asJson ? printableJson(checkUp) : withoutLogCommands(render(checkUp, screenOf(process.stdout, env))),
  );
}

function render({ git, settings, notices, kinds, reviewers }: CheckUp, screen: Screen): string {
  const line = (lead: string, text: string): string[] => hang(screen, `  ${lead}`, prose(screen, text));
  const states = columns(kinds.map(({ kind, found }) => [kind, found ? paint(screen, "green", "found") : "-", "|"]));
  const trialLines = ({ name, vendor, reason, reads, ms }: Trial): string[] => [
    ...(reason === null
      ? line(paint(screen, "green", "works   "), `${name} (${vendor}) answered in ${formatDuration(ms)}.`)
      : line(paint(screen, "red", "failed  "), `${name}: ${reason}`)),
    ...(reads ? line("        ", `It reads ${reads}.`) : []),
  ];
  return joinBlocks([
    section(screen, "This machine", [
      ...line("git         ", git.version ?? "not found"),
      ...line("repository  ", git.repository ?? git.problem ?? ""),
      ...line("settings    ", settings.length > 0 ? `from ${listOf(settings)}` : "all at their defaults"),
    ]),
    section(
      screen,
      "Kinds of reviewer",
      kinds.flatMap(({ evidence, nextStep }, index) =>
        line(states[index]?.slice(0, -1) ?? "", [evidence && `${evidence}.`, nextStep].filter(Boolean).join(" ")),
      ),
    ),
    section(
      screen,
      "Who reviews",
      reviewers.length > 0 ? reviewers.flatMap(trialLines) : line("", "The built-in checks alone."),
    ),
    section(
      screen,
      "Notes",
      notices.flatMap((notice) => line("", notice)),
    ),
  ]);
}
