import { listOf } from "../../../base/text/text.ts";
import { type CheckUp, runCheckUp } from "../../../flows/doctor/check-up.ts";
import type { Trial } from "../../../flows/doctor/try-reviewers.ts";
import { PARTS } from "../../../flows/gate/install/parts.ts";
import { formatDuration } from "../../../render/figures.ts";
import { printableJson, withoutLogCommands } from "../../../render/log-text.ts";
import { columns, hang, joinBlocks, prose, section } from "../../../render/terminal/layout.ts";
import { paint, type Screen, screenOf } from "../../../render/terminal/screen.ts";
import { tellLine } from "../terminal/lines.ts";
import { EXIT, writeResult } from "../terminal/output.ts";

export async function runDoctor(given: Readonly<Record<string, unknown>>, asJson: boolean): Promise<void> {
  const [cwd, env] = [process.cwd(), process.env];
  const checkUp = await runCheckUp({ cwd, env, given }, (names) =>
    tellLine(`Asking ${listOf(names)} a test question with none of your code.`),
  );
  if (checkUp.git.version === null) process.exitCode = EXIT.usage;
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
  const { git, settings, gates, sandbox, notices, kinds, reviewers } = checkUp;
  const { isWell, text } = resultOf(checkUp);
  const ailing = gates.find(({ problem }) => problem);
  const result = {
    isWell: isWell && !ailing,
    text: ailing ? `${text} The ${PARTS[ailing.part].title} needs attention: see the top.` : text,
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
      ...Object.entries(PARTS).flatMap(([part, { title }]) => {
        const places = gates
          .filter((gate) => gate.part === part)
          .map(({ name, path, problem }) => `${name}, in ${path}${problem ? `\n${problem}` : ""}`);
        if (places.length === 0 && part !== "commit") return [];
        return line(title.padEnd(12), places.join("\n") || "not installed; `quorum setup` adds it");
      }),
      ...line(
        "sandbox     ",
        sandbox.problem ? `none, so proofs cannot run. ${sandbox.problem}` : `${sandbox.program} works`,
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
