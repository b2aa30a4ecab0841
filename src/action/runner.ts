import { appendFile } from "node:fs/promises";
import * as core from "@actions/core";
import { type Environment, variable } from "../environment.ts";
import { messageOf } from "../errors.ts";
import { withoutLogCommands } from "../report/log-text.ts";
import { printable } from "../report/printable.ts";
import type { Claim } from "../report/report.ts";

/** The runner takes 1 MiB of job summary, and a character can take three bytes. */
export const JOB_SUMMARY_LIMIT = 340_000;

const harmless = (text: string): string => withoutLogCommands(printable(text));

export const log = (text: string): void => core.info(harmless(text));

export const warn = (text: string): void => core.warning(harmless(text));

/** Shows an error and makes the step fail. */
export const fail = (text: string): void => core.setFailed(harmless(text));

/** From here on the runner shows this value as `***`. */
export const maskInLog = (secret: string): void => core.setSecret(secret);

/** Shows a finding beside its lines, which needs no permission. */
export function annotate(
  finding: Pick<Claim, "severity" | "title" | "description" | "file" | "line" | "endLine">,
): void {
  const show = { critical: core.error, warning: core.warning, info: core.notice }[finding.severity];
  show(harmless(finding.description || finding.title), {
    title: harmless(finding.title),
    file: finding.file ? harmless(finding.file) : undefined,
    startLine: finding.line ?? undefined,
    endLine: finding.endLine ?? undefined,
  });
}

export function setOutputs(env: Environment, outputs: Readonly<Record<string, string | number | boolean>>): void {
  if (!variable(env, "GITHUB_OUTPUT")) return;
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, String(value));
}

/** Adds Markdown to the job's summary page. */
export async function addJobSummary(env: Environment, markdown: string): Promise<void> {
  const path = variable(env, "GITHUB_STEP_SUMMARY");
  if (!path) return;
  await appendFile(path, `${markdown}\n\n`).catch((error) =>
    warn(`Cannot write the job summary: ${messageOf(error)}.`),
  );
}
