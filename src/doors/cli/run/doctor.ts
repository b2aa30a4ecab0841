import { unique } from "../../../base/collections.ts";
import { messageOf } from "../../../base/errors.ts";
import { listOf } from "../../../base/text.ts";
import { loadGateSettings } from "../../../flows/gate/gate-settings.ts";
import { findGates, type InstalledGate } from "../../../flows/gate/install/find-gates.ts";
import { type KindState, surveyKinds, type Trial, tryReviewer } from "../../../flows/local/check-up.ts";
import { runGit } from "../../../git/git.ts";
import { findCommit, openRepository } from "../../../git/repository.ts";
import { formatDuration } from "../../../render/figures.ts";
import { printableJson, withoutLogCommands } from "../../../render/log-text.ts";
import { columns, hang, joinBlocks, prose, section } from "../../../render/terminal/layout.ts";
import { paint, type Screen, screenOf } from "../../../render/terminal/screen.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import { loadSettings } from "../../../settings/load-settings.ts";
import { tellLine } from "../terminal/lines.ts";
import { EXIT, writeResult } from "../terminal/output.ts";

type CheckUp = Readonly<{
  schemaVersion: 1;
  git: Readonly<{ version: string | null; repository: string | null; problem: string | null }>;
  /** Where the settings that are not at their defaults come from. */
  settings: readonly string[];
  gates: readonly InstalledGate[];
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

  const atGate = await loadGateSettings({ cwd, env }, repo, repo && (await findCommit(repo, "HEAD")));
  const checkUp: CheckUp = {
    schemaVersion: 1,
    git: { version, repository: repo?.root ?? null, problem },
    settings: unique([...config.origins.values()].map(({ source }) => source)),
    gates: await findGates({ cwd, env }, atGate.config.settings.timeout),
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

function resultOf({ git, reviewers }: CheckUp): Readonly<{ isWell: boolean; text: string }> {
  const named = (wanted: Trial["status"]): string[] =>
    reviewers.filter(({ status }) => status === wanted).map(({ name }) => name);
  const [working, failed] = [named("ok"), named("failed")];
  if (git.version === null) return { isWell: false, text: "Not ready: git was not found." };
  if (reviewers.length === 0) return { isWell: false, text: "No model reviews: only the built-in checks run." };
  if (failed.length === 0) return { isWell: true, text: `Ready: ${listOf(working)} answered.` };
  const lead = working.length > 0 ? `Ready in part: ${listOf(working)} answered, but` : "Not ready:";
  return { isWell: false, text: `${lead} ${listOf(failed)} failed.` };
}

function render(checkUp: CheckUp, screen: Screen): string {
  const { git, settings, gates, notices, kinds, reviewers } = checkUp;
  const { isWell, text } = resultOf(checkUp);
  const isGateWell = gates.every(({ problem }) => !problem);
  const result = {
    isWell: isWell && isGateWell,
    text: isGateWell ? text : `${text} The commit gate needs attention: see the top.`,
  };
  const line = (lead: string, text: string): string[] => hang(screen, `  ${lead}`, prose(screen, text));
  const states = columns(kinds.map(({ kind, found }) => [kind, found ? paint(screen, "green", "found") : "-", "|"]));
  const trialLines = ({ name, vendor, reason, notice, reads, ms }: Trial): string[] => [
    ...(reason === null
      ? line(paint(screen, "green", "works   "), `${name} (${vendor}) answered in ${formatDuration(ms)}.`)
      : line(paint(screen, "red", "failed  "), `${name}: ${reason}`)),
    ...(notice ? line("        ", notice) : []),
    ...(reads && reason === null ? line("        ", `It reads ${reads}.`) : []),
  ];
  return joinBlocks([
    section(screen, "This machine", [
      ...line("git         ", git.version ?? "not found"),
      ...line("repository  ", git.repository ?? git.problem ?? ""),
      ...line("settings    ", settings.length > 0 ? `from ${listOf(settings)}` : "all at their defaults"),
      ...line(
        "commit gate ",
        gates.map(({ name, path, problem }) => `${name}, in ${path}${problem ? `\n${problem}` : ""}`).join("\n") ||
          "not installed; `quorum setup` adds it",
      ),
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
    // Last, because the list of kinds pushes the top off a terminal's screen.
    hang(screen, "", paint(screen, result.isWell ? "green" : "red", prose(screen, result.text))),
  ]);
}
