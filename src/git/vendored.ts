import { unique } from "../base/collections.ts";
import { foldersAbove } from "./attributes.ts";
import { readFiles } from "./read-tree.ts";
import type { Repository } from "./repository.ts";

/** A file that a package manager leaves beside what it copied, and a text that it must hold to cover a path. */
type Manifest = Readonly<{ path: string; names?: string }>;

const NODE_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
const NODE_LOCKS = ["package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"];

/** For each package manager: the paths that it writes, and where its manifest would be, given the pattern's groups. */
const MANAGERS: readonly (readonly [RegExp, (...groups: string[]) => Manifest[]])[] = [
  [/^((?:.*?\/)??vendor\/)(.+)\/[^/]+$/, (vendor, name) => [{ path: `${vendor}modules.txt`, names: `\n${name}\n` }]],
  [
    /^((?:.*?\/)??vendor\/)([^/]+\/[^/]+)\//,
    (vendor, name) => [
      { path: `${vendor}composer/installed.json`, names: `"name": "${name}"` },
      // Go also copies a module's licence, which may lie above its packages.
      { path: `${vendor}modules.txt`, names: `\n# ${name}/` },
      { path: `${vendor}modules.txt`, names: `\n# ${name} ` },
    ],
  ],
  [/^((?:.*\/)?vendor\/)(?:composer\/|autoload\.php$)/, (vendor) => [{ path: `${vendor}composer/installed.json` }]],
  [
    /^(.*\/|)(?:vendor|third[_-]party)\/./,
    (_, path) => foldersAbove(path).map((folder) => ({ path: `${folder}.cargo-checksum.json`, names: '"files"' })),
  ],
  [
    /^((?:.*?\/)??)node_modules\//,
    (project) => [
      ...NODE_RECORDS.map((name) => ({ path: `${project}node_modules/${name}` })),
      ...NODE_LOCKS.map((name) => ({ path: project + name })),
    ],
  ],
  // Deeper down, a `node_modules` with no record of an install is often a test's fixture.
  [/^(node_modules\/(?:@[^/]+\/)?[^/]+\/)/, (folder) => [{ path: `${folder}package.json` }]],
  [/^((?:.*\/)?bower_components\/[^/]+\/)/, (folder) => [{ path: `${folder}.bower.json` }]],
  [/^(.*\/|)(\.yarn\/(?:releases|plugins)\/.+)$/, (project, name) => [{ path: `${project}.yarnrc.yml`, names: name }]],
  [/^((?:.*?\/)??Pods\/)/, (pods) => [{ path: `${pods}Manifest.lock` }]],
  [
    /^(.*\/|)[Ll]ib(?:64)?\/(?:python[\d.]+\/)?site-packages\//,
    (environment) => [{ path: `${environment}pyvenv.cfg` }],
  ],
  [/^((?:.*\/)?_vendor\/)([^/.]+)/, (vendor, name) => [{ path: `${vendor}vendor.txt`, names: `${name}==` }]],
  [/^(.*\/ruby\/[\d.]+\/)gems\/([^/]+)\//, (home, gem) => [{ path: `${home}specifications/${gem}.gemspec` }]],
];

const manifestsFor = (path: string): Manifest[] =>
  MANAGERS.flatMap(([pattern, manifests]) => {
    const groups = pattern.exec(path)?.slice(1);
    return groups ? manifests(...groups, path) : [];
  });

/** The paths that a package manager copied into this tree, by its own record. A folder's name alone shows nothing. */
export async function findVendored(repo: Repository, tree: string, paths: readonly string[]): Promise<Set<string>> {
  const candidates = paths.map((path) => ({ path, manifests: manifestsFor(path) }));
  const texts = await readFiles(
    repo,
    tree,
    unique(candidates.flatMap(({ manifests }) => manifests.map(({ path }) => path))),
  );
  const covers = ({ path, names = "" }: Manifest): boolean => texts.get(path)?.includes(names) ?? false;
  return new Set(candidates.filter(({ manifests }) => manifests.some(covers)).map(({ path }) => path));
}
