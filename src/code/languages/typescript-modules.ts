import { bundlerTargets } from "./bundler-aliases.ts";
import type { Files, ModuleRequest } from "./language.ts";
import { byNearness, folderOf, foldersAround, isFixture, joinPath } from "./paths.ts";
import { aliasTargets, type Json, matchPatterns, readJson } from "./typescript-config.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts"];
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};
const BUILD_FOLDER = /^(?:\.\/)?(?:(?:dist|build|lib|out|esm|cjs|es|types)\/)+/;

type Package = Readonly<{ folder: string; manifest: Json }>;

export function resolveModule(request: ModuleRequest): string | undefined {
  const { specifier, from, files } = request;
  const first = (paths: readonly string[]): string | undefined =>
    paths.map((path) => findFile(path, request)).find(Boolean);
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const path = joinPath(folderOf(from), specifier);
    const isFolder = /(^|\/)\.*$/.test(specifier);
    return first([isFolder ? joinPath(path, "index") : path]) ?? findEntry(packageAt(path, files), ".", request);
  }
  return (
    first(aliasTargets(specifier, from, files)) ??
    first(bundlerTargets(specifier, from, files)) ??
    findInPackages(request)
  );
}

function findFile(path: string, { from, files, mustBeCertain }: ModuleRequest): string | undefined {
  const [, stem = path, extension = ""] = /^(.*)(\.[cm]?jsx?)$/.exec(path) ?? [];
  const sources = (SOURCES_OF[extension] ?? []).map((source) => stem + source);
  return [
    ...(/\.[cm]?tsx?$/.test(from) ? [...sources, path] : [path, ...sources]),
    ...EXTENSIONS.map((ending) => path + ending),
    ...EXTENSIONS.map((ending) => joinPath(path, `index${ending}`)),
    `${stem}.d.ts`,
    // Only some bundlers are set up to add this ending.
    ...(mustBeCertain ? [] : [`${path}.vue`, joinPath(path, "index.vue")]),
  ].find(files.has);
}

function packageAt(folder: string, files: Files): Package | undefined {
  const manifest = readJson(joinPath(folder, "package.json"), files);
  return manifest && { folder, manifest };
}

function findInPackages(request: ModuleRequest): string | undefined {
  const { specifier, from, files } = request;
  const around = foldersAround(from).flatMap((folder) => packageAt(folder, files) ?? []);
  const [own] = around;
  if (specifier.startsWith("#")) {
    return own && findBuilt(own, matchPatterns(own.manifest.imports, specifier).flatMap(stringsIn), request);
  }
  const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const found = files
    .withStem("package")
    .filter((path) => path.endsWith("package.json") && !isFixture(path) && files.text(path)?.includes(`"${name}"`))
    .sort(byNearness(from))
    .map((path) => packageAt(folderOf(path), files))
    .find((candidate) => candidate?.manifest.name === name);
  if (!found || (request.mustBeCertain && !isLinked(found, around))) return undefined;
  return findEntry(found, `.${rest}`, request);
}

/** An example or a site in the same repository may depend on a published release instead of on the source. */
function isLinked({ manifest }: Package, around: readonly Package[]): boolean {
  const wanted = around
    .flatMap(({ manifest: user }) => [user.dependencies, user.devDependencies, user.peerDependencies])
    .map((dependencies) => (dependencies as Json | undefined)?.[String(manifest.name)])
    .find((range) => typeof range === "string");
  if (wanted === undefined || /^(workspace:|file:|link:|\*$)/.test(wanted)) return true;
  return wanted.replace(/^[~^]/, "") === manifest.version && around.some((user) => user.manifest.workspaces);
}

/** The targets under all conditions of an `exports` or `imports` entry. */
function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

function findEntry(found: Package | undefined, subpath: string, request: ModuleRequest): string | undefined {
  if (!found) return undefined;
  const { exports, source, module, main, types } = found.manifest;
  const listed = matchPatterns(exports, subpath).flatMap(stringsIn);
  if (subpath !== ".") return findBuilt(found, [...listed, subpath], request);
  const hasSubpaths = Object.keys(exports ?? {}).some((key) => key.startsWith("."));
  const entries = stringsIn([source, hasSubpaths ? listed : exports, module, main, types]);
  return findBuilt(found, [...entries, "index"], request);
}

/** A manifest names built files, which are not in the repository. Their sources usually have the same names. */
function findBuilt({ folder }: Package, targets: readonly string[], request: ModuleRequest): string | undefined {
  const candidates = targets.flatMap((target) => {
    const source = target.replace(BUILD_FOLDER, "").replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
    const guesses = [joinPath("src", source), source];
    return BUILD_FOLDER.test(target) && !target.includes("lib/") ? [...guesses, target] : [target, ...guesses];
  });
  return candidates.map((path) => findFile(joinPath(folder, path), request)).find(Boolean);
}
