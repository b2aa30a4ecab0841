import { resolve } from "node:path";
import { unique, uniqueBy } from "../base/collections.ts";
import type { Environment } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import { readTextFile } from "../base/files/text-file.ts";
import type { Repository } from "../git/repository.ts";
import { credentialsBehind, readDotenv } from "./dotenv.ts";
import { type Exclusion, exclusionsOf, limitNotices, withTypedPaths } from "./exclusions.ts";
import { folderOf, nestedSettings } from "./folder-settings.ts";
import { ignoredNotice, type Layer, layerOf, variableLayer } from "./layers.ts";
import type { Door } from "./options/option.ts";
import { OPTIONS, type SettingKey, type Settings } from "./options/table.ts";
import { followLinks, readRepositoryFile } from "./repository-files.ts";
import { fileLayer, REPOSITORY_FILES, userSettingsPath } from "./settings-file.ts";

export type SettingsRequest = Readonly<{
  door: Door;
  cwd: string;
  env: Environment;
  repo?: Repository | undefined;
  /** The tree or commit whose settings and prompt files hold. Without it, those of the work tree do. */
  rulesTree?: string | undefined;
  /** Flags, action inputs or library options, by any spelling of their names. */
  given?: object;
  /** A source below the user's own settings. */
  lowest?: Layer | undefined;
}>;

export type Configuration = Pick<SettingsRequest, "door" | "cwd" | "repo" | "rulesTree"> &
  Readonly<{
    /** Its `reviewers` are the user's own choice, never the repository's. */
    settings: Settings;
    /** The strongest source of each setting that is not at its default. */
    origins: ReadonlyMap<SettingKey, Pick<Layer, "source" | "trust">>;
    /** What decides which files are excluded. `settings.exclude` only lists the patterns of them all. */
    exclusions: readonly Exclusion[];
    /** The settings files below the root, and one at the root in other letter case. */
    nestedFiles: readonly string[];
    /** The rule files of the work tree hold, not those of the base: all, or those that the change does not edit. */
    workTreeRules?: "all" | "unedited";
    /** The parts of `settings.prompt`, the strongest source first. */
    prompts: readonly Readonly<{ source: string; text: string }>[];
    /** The reviewers that the repository's files ask for. They can narrow the user's choice, never add to it. */
    repositoryReviewers: readonly string[];
    /** The environment, with the keys and model names of `.env` behind it. */
    env: Environment;
    /** The variables in `env` that came from `.env`. */
    fromDotenv: ReadonlySet<string>;
    notices: readonly string[];
  }>;

const isCommand = (reviewer: string): boolean => /^command\b/i.test(reviewer);

/** A repository's files never choose who gets the code, and may only lower the cap on the user's money. */
function oversteps(layer: Layer, key: SettingKey, layers: readonly Layer[]): boolean {
  if (layer.trust !== "repository") return false;
  const capOf = ({ values }: Layer): number => Number(values.get("maxCost") ?? Infinity);
  if (key === "maxCost") return layers.some((own) => own.trust === "user" && capOf(own) < capOf(layer));
  return key === "reviewers";
}

export async function loadSettings(request: SettingsRequest): Promise<Configuration> {
  const { door, cwd, env, repo, rulesTree } = request;
  // On a runner the checkout is the code under review, so its `.env` is not read at all.
  const isLocal = door === "terminal" || door === "gate";
  const folders = repo ? unique([repo.root, resolve(repo.root, repo.prefix)]) : [cwd];
  const [dotenv, nested] = await Promise.all([
    readDotenv(isLocal ? folders : []),
    repo ? nestedSettings(repo, rulesTree) : { files: [], layers: [] },
  ]);
  const userPath = userSettingsPath(env);
  const layers = [
    layerOf(request.given ?? {}, isLocal ? "the command line" : "the action's inputs", "run"),
    variableLayer(env, "the environment", "run"),
    // Under the rules of a base, `.env` may be part of the change, or the work of an agent at the gate.
    variableLayer(door === "terminal" && !rulesTree ? dotenv.all : {}, ".env", "repository"),
    ...(repo ? [await repositoryLayer(repo, rulesTree, nested.files)] : []),
    ...(userPath ? [await fileLayer(await readTextFile(userPath), userPath, "user")] : []),
    ...(request.lowest ? [request.lowest] : []),
  ];

  const origins = new Map<SettingKey, Layer>();
  const values = OPTIONS.map(({ key, default: usual, doorDefaults }) => {
    const layer = layers.find((layer) => layer.values.has(key) && !oversteps(layer, key, layers));
    if (layer) origins.set(key, layer);
    return [key, layer ? layer.values.get(key) : (doorDefaults?.[door] ?? usual)];
  });
  const wishes = layers
    .filter((layer) => layer.trust === "repository" && layer.values.has("reviewers"))
    .map(({ source, values }) => ({ source, names: values.get("reviewers") as readonly string[] }));
  const credentials = credentialsBehind(env, dotenv);
  const prompts = layers.flatMap(({ source, values }) =>
    values.has("prompt") ? { source, text: values.get("prompt") as string } : [],
  );
  // The strongest source has the last word.
  const prompt =
    unique(prompts.map(({ text }) => text))
      .reverse()
      .join("\n\n") || undefined;
  const exclusions = layers.flatMap((layer, index) =>
    exclusionsOf(layer).map((list) => (repo ? withTypedPaths(list, repo, index === 0 ? repo.prefix : "") : list)),
  );
  // A flag, an input or a variable outranks every file.
  const isGiven = (key: SettingKey): boolean => key !== "prompt" && origins.get(key)?.trust === "run";
  const byFolder = nested.layers.map(({ folder, values }) => ({
    folder,
    ...Object.fromEntries([...values].filter(([key]) => key !== "exclude" && !isGiven(key))),
  }));
  const config = {
    nestedFiles: nested.files,
    door,
    cwd,
    repo,
    rulesTree,
    settings: { ...Object.fromEntries(values), prompt, ...(byFolder.length > 0 && { folders: byFolder }) } as Settings,
    origins,
    prompts,
    repositoryReviewers: wishes[0]?.names.filter((name) => !isCommand(name)) ?? [],
    env: { ...env, ...Object.fromEntries(credentials) },
    fromDotenv: new Set(credentials.map(([name]) => name)),
    notices: [
      ...layers.flatMap((layer) => [...layer.notices, ...limitNotices(layer)]),
      ...nested.layers.flatMap((layer) => layer.notices),
      ...wishes
        .filter(({ names }) => names.some(isCommand))
        .map(({ source }) => ignoredNotice("the `command` reviewer", source)),
      ...dotenv.notices,
    ],
  };
  return withExclusions(config, [...exclusions, ...nested.layers.flatMap(exclusionsOf)]);
}

export function withExclusions(
  config: Omit<Configuration, "exclusions">,
  exclusions: readonly Exclusion[],
): Configuration {
  const exclude = unique(
    exclusions.flatMap(({ patterns, folder = "" }) => patterns.map((pattern) => folder + pattern)),
  );
  return { ...config, exclusions, settings: { ...config.settings, exclude } };
}

async function repositoryLayer(repo: Repository, tree: string | undefined, others: readonly string[]): Promise<Layer> {
  const read = async (name: string): Promise<{ name: string; text: string }[]> => {
    const text = await (tree
      ? followLinks(repo, tree, name).then(({ text }) => text)
      : readRepositoryFile(repo, undefined, name));
    return text === undefined ? [] : [{ name, text }];
  };
  const found = await Promise.all([...REPOSITORY_FILES, ...others.filter((path) => !folderOf(path))].map(read));
  // Where the file system ignores letter case, one file answers to both spellings.
  const [file, second] = uniqueBy(found.flat(), ({ name, text }) => `${name.toLowerCase()}\n${text}`);
  if (file && second)
    throw new QuorumError(`This repository has both ${file.name} and ${second.name}.`, "Keep one of them.");
  return fileLayer(file?.text, file?.name ?? REPOSITORY_FILES[0], "repository");
}
