import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Document } from "yaml";
import { type Environment, homeFolder, variable } from "../base/environment.ts";
import { messageOf, QuorumError } from "../base/errors.ts";
import { readTextFile, refuseWideText } from "../base/files/text-file.ts";
import { type Layer, layerOf, type Trust } from "./layers.ts";
import { findOption, type NamedOption } from "./options/table.ts";

export const REPOSITORY_FILES = [".quorum.yml", ".quorum.yaml"] as const;
export const SETTINGS_VERSION = 1;

export function userSettingsPath(env: Environment): string | undefined {
  const home = homeFolder(env);
  const folder = variable(env, "XDG_CONFIG_HOME") ?? (home && join(home, ".config"));
  if (!folder) return undefined;
  const paths = ["config.yml", "config.yaml"].map((name) => join(folder, "quorum", name));
  return paths.find((path) => existsSync(path)) ?? paths[0];
}

async function parseSettings(text: string, source: string): Promise<Document> {
  refuseWideText(text, source);
  const { isMap, parseDocument } = await import("yaml");
  const document: Document = parseDocument(text.replace(/\r\n?/g, "\n"));
  // An unknown tag or anchor is how YAML reads an unquoted `!keep` or `*.snap`.
  const problem = document.errors[0] ?? document.warnings[0];
  if (problem) {
    const cause = problem.message.split("\n")[0]?.replace(/:$/, "");
    throw new QuorumError(
      `${source} is not valid YAML: ${cause}.`,
      "Mend that line; indent with spaces, and put globs in quotes.",
    );
  }
  if (!isMap(document.contents) && valuesOf(document, source) !== null) {
    throw new QuorumError(`${source} does not hold settings.`, "Write one `name: value` on each line.");
  }
  return document;
}

function valuesOf(document: Document, source: string): Record<string, unknown> | null {
  try {
    return document.toJS();
  } catch (error) {
    throw new QuorumError(
      `${source} is not valid YAML: ${messageOf(error)}.`,
      "Put a value that starts with `*` in quotes.",
    );
  }
}

export const isSettingsFile = (path: string): boolean =>
  REPOSITORY_FILES.some((name) => `/${path.toLowerCase()}`.endsWith(`/${name}`));

export const fileLayer = async (text: string | undefined, source: string, trust: Trust): Promise<Layer> =>
  layerOf(await readSettings(text, source), source, trust);

/** The settings in a file's text, by their names as written. */
export async function readSettings(text: string | undefined, source: string): Promise<object> {
  const all = text?.trim() ? valuesOf(await parseSettings(text, source), source) : null;
  const { version = SETTINGS_VERSION, $schema: _, ...raw } = all ?? {};
  if (Number(version) !== SETTINGS_VERSION) {
    throw new QuorumError(
      `${source} has format version ${version}, and this Quorum reads version ${SETTINGS_VERSION}.`,
      "Update Quorum.",
    );
  }
  return raw;
}

/**
 * Sets one value, or removes it if `value` is undefined. Comments and other settings stay. A name in place of an option
 * removes a key that is no setting.
 */
export async function writeSetting(path: string, option: NamedOption | string, value: unknown): Promise<void> {
  const text = await readTextFile(path);
  if (text === undefined && value === undefined) return;
  const document = await parseSettings(text ?? `version: ${SETTINGS_VERSION}\n`, path);
  const names = Object.entries(valuesOf(document, path) ?? {}).flatMap(([name, held]) =>
    held?.constructor === Object ? Object.keys(held).map((inner) => [name, inner]) : [[name]],
  );
  const isStray = typeof option === "string";
  const written = isStray
    ? [...names, ...names.map((name) => name.slice(0, 1))].find((name) => name.join(".") === option)
    : names.find((name) => findOption(name.join("."))?.key === option.key);
  const { removeKey, setValue } = await import("./edit-yaml.ts");
  if (value !== undefined && !isStray) setValue(document, written ?? [option.name], value);
  else if (written) removeKey(document, written);
  else return;
  // YAML writes an empty map as `{}`, after which no line can be added.
  if (Object.keys(valuesOf(document, path) ?? {}).length === 0) document.set("version", SETTINGS_VERSION);
  const advice = `Make it writable${isStray ? "" : `, or set ${option.variable}`}.`;
  await save(path, text?.includes("\r\n") ? String(document).replaceAll("\n", "\r\n") : String(document), advice);
}

async function save(path: string, text: string, advice: string): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, text);
  } catch (error) {
    throw new QuorumError(`Cannot write ${path}: ${messageOf(error)}.`, advice);
  }
}
