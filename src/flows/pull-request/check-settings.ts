import { messageOf, QuorumError } from "../../base/errors.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { parseContextFile, readNamedFile } from "../../settings/named-file.ts";

/** Unlike a failed review, this is not put right by a later run, and so it fails even a step that is not required. */
export class SettingsError extends QuorumError {}

export function asSettingsError(error: unknown): never {
  if (error instanceof QuorumError) throw new SettingsError(error.problem, error.nextStep);
  throw new SettingsError(`Cannot read the settings: ${messageOf(error)}.`, "Run it again.");
}

/** Tries the settings that show their faults only in use: the names of reviewers, and of files. */
export async function checkSettings(config: Configuration): Promise<Configuration> {
  const { promptFile, contextFile } = config.settings;
  await seatReviewers(config);
  if (promptFile) await readNamedFile(config, "promptFile", promptFile);
  for (const entry of contextFile) await readNamedFile(config, "contextFile", parseContextFile(entry).path);
  return config;
}
