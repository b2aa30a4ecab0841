import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { QuorumError } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { openRepository } from "../../../git/repository.ts";
import { showValue } from "../../../render/setting-text.ts";
import { parseSeat } from "../../../reviewers/kinds.ts";
import { maySet } from "../../../settings/layers.ts";
import {
  findOption,
  type NamedOption,
  readValue,
  requireOption,
  type SettingKey,
} from "../../../settings/options/table.ts";
import {
  isSettingsFile,
  REPOSITORY_FILES,
  readSettings,
  userSettingsPath,
  writeSetting,
} from "../../../settings/settings-file.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";
import { lookUpSettings } from "./view.ts";

const ADDING_UP: readonly SettingKey[] = ["exclude", "excludePaths", "prompt"];

/** With no value, or an empty one, removes the setting. No other value is read first, so a bad one can be mended. */
export async function saveSetting(name: string, words: readonly string[], { project = false }): Promise<void> {
  if (words.length === 0 && !findOption(name) && (await removeStrayKey(name, project))) return;
  const option = requireOption(name);
  const isList = Array.isArray(option.default);
  const value = readValue(option, words.join(isList ? "\n" : " "), "on the command line");
  if (value !== undefined) refuseMisplaced(option, value, project);

  const path = project ? await projectFile() : userFile();
  const before = await readTextFile(path);
  await writeSetting(path, option, value);
  if (value !== undefined) await writeLines([`Set ${option.name} to ${showValue(option, value)} in ${path}.`]);
  else if (before === (await readTextFile(path))) await writeLines([`${option.name} is not set in ${path}.`]);
  else await writeLines([`Removed ${option.name} from ${path}.`]);
  await tellWhatHolds(option, path);
}

/** A misspelt key stops every other command, so `unset` must take it as it is written. False if no file holds it. */
async function removeStrayKey(name: string, project: boolean): Promise<boolean> {
  if (name === "version") return false;
  const path = project ? await projectFile() : userFile();
  const before = await readTextFile(path);
  await writeSetting(path, name, undefined);
  if (before !== (await readTextFile(path))) {
    await writeLines([`Removed ${name} from ${path}.`]);
    return true;
  }
  const other = project ? undefined : await projectFile().catch(() => undefined);
  if (!other || !Object.hasOwn(await readSettings(await readTextFile(other), other), name)) return false;
  throw new QuorumError(`\`${name}\` is in ${other}, not in your own settings.`, "Add --project to remove it there.");
}

function refuseMisplaced(option: NamedOption, value: unknown, project: boolean): void {
  if (!maySet(option, "user")) {
    const flag = option.flag?.match(/--[\w-]+/)?.[0];
    throw new QuorumError(
      `\`${option.name}\` cannot be saved in a settings file.`,
      `Give it as ${flag ?? "an action input"}, or as ${option.variable}.`,
    );
  }
  const seats = option.key === "reviewers" ? (value as readonly string[]).map((name) => parseSeat(name)) : [];
  if (project && (!maySet(option, "repository") || seats.some(({ kind }) => kind === "command"))) {
    throw new QuorumError(
      `A repository's files cannot name a program or an endpoint, as \`${option.name}\` would here.`,
      "Leave out --project to save it in your own settings.",
    );
  }
}

function userFile(): string {
  const path = userSettingsPath(process.env);
  if (path) return path;
  throw new QuorumError(
    "There is no home folder to keep settings in.",
    "Set HOME or XDG_CONFIG_HOME, or use --project.",
  );
}

async function projectFile(): Promise<string> {
  const { root } = await openRepository(process.cwd(), process.env);
  const path = join(root, readdirSync(root).findLast(isSettingsFile) ?? REPOSITORY_FILES[0]);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new QuorumError(`${path} is a link, which could lead anywhere.`, "Edit the file that it points to.");
  }
  return path;
}

/** A saved value that another source hides, or adds to, would leave the user wondering. */
async function tellWhatHolds(option: NamedOption, path: string): Promise<void> {
  try {
    for (const { value, source } of (await lookUpSettings()).resolve(option)) {
      if (source === path || source === basename(path)) continue;
      const verb = ADDING_UP.includes(option.key) ? "also holds" : "is still";
      tellLine(`Note: ${option.name} ${verb} ${showValue(option, value)} here, from ${source}.`);
    }
  } catch (error) {
    if (!(error instanceof QuorumError)) throw error;
    tellLine(`Note: ${error.message}`);
  }
}
