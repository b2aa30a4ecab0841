import { appendFile } from "node:fs/promises";
import { setOutput } from "@actions/core";
import { type Environment, variable } from "../../../base/environment.ts";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { printable } from "../../../base/printable.ts";
import type { Claim } from "../../../finding/report.ts";
import { withoutLogCommands } from "../../../render/log-text.ts";

/** The runner takes 1 MiB of job summary, and a character can take three bytes. */
export const JOB_SUMMARY_LIMIT = 340_000;

let isCommand = false;

/**
 * For the command, whose standard output is its result and may go to a file. The runner reads standard error too.
 * Nothing is masked, as asking for that prints the secret; the runner already masks those of the workflow.
 */
export function keepOutputForResult(): void {
  isCommand = true;
}

const writeLine = (line: string): void => void (isCommand ? process.stderr : process.stdout).write(`${line}\n`);

const harmless = (text: string): string => withoutLogCommands(printable(text));

function workflowCommand(name: string, text: string, properties: Readonly<Record<string, unknown>> = {}): void {
  const fields = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${harmless(String(value)).replace(/[%\r\n:,]/g, encodeURIComponent)}` : [],
  );
  writeLine(`::${`${name} ${fields.join(",")}`.trim()}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

export const log = (text: string): void => writeLine(harmless(text));

export const warn = (text: string): void => workflowCommand("warning", harmless(text));

/** Shows an error and makes the step fail. */
export function fail(text: string): void {
  process.exitCode = 1;
  workflowCommand("error", harmless(text));
}

export const explain = (error: unknown): string =>
  error instanceof QuorumError ? error.message : `Something unexpected went wrong: ${messageOf(error)}`;

/** From here on the runner shows this value as `***`. */
export function maskInLog(secret: string): void {
  if (!isCommand) workflowCommand("add-mask", secret);
}

/** Shows a finding beside its lines, which needs no permission. */
export function annotate({ severity, title, description, file, line, endLine }: Claim): void {
  const name = { critical: "error", warning: "warning", info: "notice" }[severity];
  workflowCommand(name, harmless(description || title), { title, file, line, endLine });
}

export function setOutputs(env: Environment, outputs: Readonly<Record<string, string | number | boolean>>): void {
  if (!variable(env, "GITHUB_OUTPUT")) return;
  for (const [name, value] of Object.entries(outputs)) setOutput(name, String(value));
}

/** Adds Markdown to the job's summary page. */
export async function addJobSummary(env: Environment, markdown: string): Promise<void> {
  const path = variable(env, "GITHUB_STEP_SUMMARY");
  if (!path) return;
  await appendFile(path, `${markdown}\n\n`).catch((error) =>
    warn(`Cannot write the job summary: ${messageOf(error)}.`),
  );
}
