import { type ParseError, parse } from "jsonc-parser";
import { remember } from "../../base/collections.ts";
import type { Files } from "./language.ts";
import { folderOf, foldersAround, joinPath } from "./paths.ts";

export type Json = Readonly<Record<string, unknown>>;
type Aliases = Readonly<{ baseUrl?: string; paths?: unknown; pathsFolder?: string }>;

const parsedByTree = new WeakMap<Files, Map<string, Json | undefined>>();

const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;
const asList = (value: unknown): unknown[] => [value ?? []].flat();

/** A broken file is named, and as much of it is used as can be read. */
export function readJson(path: string, files: Files): Json | undefined {
  const text = files.text(path);
  if (text === undefined) return undefined;
  const parsed = remember(parsedByTree, files, () => new Map());
  return remember(parsed, path, () => {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length > 0) files.complain(path, "it is not valid JSON, so imports that depend on it may be missed");
    return isObject(value) ? value : undefined;
  });
}

/** The value of the closest key, where a key may hold one `*`, with what the star matched filled in. */
export function matchPatterns(patterns: unknown, specifier: string): unknown[] {
  if (!isObject(patterns)) return [];
  if (Object.hasOwn(patterns, specifier)) return asList(patterns[specifier]);
  const [best] = Object.keys(patterns)
    .map((key) => ({ key, parts: key.split("*") }))
    .filter(
      ({ parts: [start = "", end] }) => end !== undefined && specifier.startsWith(start) && specifier.endsWith(end),
    )
    .sort((a, b) => b.key.indexOf("*") - a.key.indexOf("*"));
  if (!best) return [];
  const [start = "", end = ""] = best.parts;
  const star = specifier.slice(start.length, specifier.length - end.length);
  const fill = (value: unknown): unknown => {
    if (typeof value === "string") return value.split("*").join(star);
    return isObject(value) ? Object.values(value).map(fill) : undefined;
  };
  return asList(patterns[best.key]).map(fill);
}

/** Where `paths` and `baseUrl` send a specifier. */
export function aliasTargets(specifier: string, from: string, files: Files): string[] {
  return configsOf(from, files).flatMap((config) => {
    const { baseUrl, paths, pathsFolder = "" } = aliasesOf(config, files, []);
    const targets = matchPatterns(paths, specifier)
      .filter((target) => typeof target === "string")
      .map((target) =>
        /^\$\{configDir\}/.test(target)
          ? joinPath(folderOf(config), target.replace(/^.*?\}/, "."))
          : joinPath(baseUrl ?? pathsFolder, target),
      );
    return baseUrl === undefined ? targets : [...targets, joinPath(baseUrl, specifier)];
  });
}

/** The nearest configuration, and those beside it that it splits its work among. */
function configsOf(from: string, files: Files): string[] {
  const nearest = foldersAround(from)
    .flatMap((folder) => ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].map((name) => joinPath(folder, name)))
    .find(files.has);
  if (!nearest) return [];
  const references = asList(readJson(nearest, files)?.references)
    .map((reference) => joinPath(folderOf(nearest), isObject(reference) ? String(reference.path) : ""))
    .filter((path) => files.has(path) && folderOf(path) === folderOf(nearest));
  return [nearest, ...references];
}

function aliasesOf(path: string, files: Files, extending: readonly string[]): Aliases {
  const config = extending.includes(path) ? undefined : readJson(path, files);
  const inherited = asList(config?.extends)
    .flatMap((name) => findBase(String(name), path, files) ?? [])
    .map((base) => aliasesOf(base, files, [...extending, path]));
  const { baseUrl, paths } = isObject(config?.compilerOptions) ? config.compilerOptions : ({} as Json);
  return Object.assign(
    {},
    ...inherited,
    typeof baseUrl === "string" ? { baseUrl: joinPath(folderOf(path), baseUrl) } : {},
    paths ? { paths, pathsFolder: folderOf(path) } : {},
  );
}

function findBase(name: string, from: string, files: Files): string | undefined {
  const inFolder = (folder: string, rest: string): string | undefined =>
    [rest, `${rest}.json`, `${rest}/tsconfig.json`].map((path) => joinPath(folder, path)).find(files.has);
  if (name.startsWith(".")) return inFolder(folderOf(from), name);
  const [, packageName, rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? [];
  const manifest = files
    .withStem("package")
    .find((path) => files.text(path)?.includes(`"${packageName}"`) && readJson(path, files)?.name === packageName);
  return manifest && inFolder(folderOf(manifest), `.${rest}`);
}
