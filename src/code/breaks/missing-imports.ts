import { uniqueBy } from "../../base/collections.ts";
import type { Break } from "../../finding/impact.ts";
import type { Change } from "../../git/change/change.ts";
import { gitFields } from "../../git/git.ts";
import { folderOf, stemOf } from "../languages/paths.ts";
import { type Expression, type Outline, rootOf, type Use } from "../outline/outline.ts";
import { mayBeWanted, type Wanted } from "../outline/read-uses.ts";
import { isFound, type Meaning } from "../resolve/meaning.ts";
import { Resolver } from "../resolve/resolver.ts";
import type { Candidates } from "../search/candidates.ts";
import type { Snapshot } from "../snapshot.ts";
import { breakAt, isExcused } from "./break-at.ts";

/** A place that fails if its expression names nothing. */
export type RequiredName = Readonly<{ outline: Outline; expression: Expression; line: number }>;
type Missing = Extract<Meaning, { kind: "missing" }>;

/** After a change to one of these, a module that left the tree may be generated, installed or found elsewhere. */
const MOVES_MODULES = /(^|\/)(\.gitignore|\.gitmodules)$/;
const MOVES_ALIASES =
  /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|(svelte|vite|astro|nuxt)\.config\.\w+|pyproject\.toml|setup\.(py|cfg)|requirements[^/]*)$/;

/** The imports and re-exports of a file that may name something wanted. */
export function importsOf(outline: Outline, wanted: Wanted): RequiredName[] {
  const imports = outline.bindings.map(({ value, nameLine: line, isStatement }) => ({ value, line, isStatement }));
  return [...imports, ...outline.exports.values(), ...outline.reexports].flatMap(({ value, line, isStatement }) => {
    const root = value && rootOf(value);
    if (!value || root?.kind !== "module" || !(mayBeWanted(value, wanted) || mayBeWanted(root, wanted))) return [];
    // `require` fails without its module, but hands back undefined for a name that the module lacks.
    return { outline, expression: isStatement ? value : root, line };
  });
}

function usesOf(outline: Outline): RequiredName[] {
  const { language, text, uses } = outline;
  // Code that no compiler checks may test for a name, or set it, before it calls it.
  const mayTest = ({ isCall, at, name }: Use): boolean =>
    !isCall || text.startsWith("?.", at + name.length) || text.includes(`"${name}"`) || text.includes(`'${name}'`);
  const tested = new Set(
    language.certainty?.checkedAt(outline) === "compile" ? [] : uses.filter(mayTest).map(({ name }) => name),
  );
  return uses.filter(({ name }) => !tested.has(name)).map(({ expression, line }) => ({ outline, expression, line }));
}

/** Whatever the old tree had and the new one certainly lacks. What was broken before is not this change's doing. */
export async function findMissingImports(
  change: Change,
  { outlines, wanted }: Candidates,
  after: Resolver,
  openBefore: () => Promise<Snapshot>,
): Promise<Break[]> {
  const imports = outlines.flatMap((outline) => importsOf(outline, wanted));
  const demands = [...imports, ...outlines.filter(({ language }) => language.certainty).flatMap(usesOf)];
  const meanings = await after.snapshot.settle(demands, ({ outline, expression }) => {
    const module = after.resolve(outline, rootOf(expression).kind === "module" ? rootOf(expression) : expression);
    return module.kind === "module" ? after.resolve(outline, expression) : module;
  });
  const suspects = demands.flatMap((demand, index) => {
    const missing = meanings[index];
    const counts = missing?.kind === "missing" && (missing.name !== undefined || index < imports.length);
    return counts && !isExcused(demand.outline, demand.line) ? { ...demand, missing } : [];
  });
  if (suspects.length === 0) return [];

  const changed = await allChangedPaths(change);
  const before = new Resolver(await openBefore(), { ...after.surroundings, candidates: [] });
  const claims = await before.snapshot.settle(suspects, ({ outline, expression, line, missing }) => {
    const old = before.resolve(outline, missing.name === undefined ? rootOf(expression) : expression);
    if (old.kind === "module" && !after.snapshot.has(old.path)) {
      const specifier = missing.name ?? missing.module;
      return isCertainlyGone(old.path, specifier, change, changed, after.snapshot)
        ? [missingModule(outline, line, specifier, old.path, change)]
        : [];
    }
    return missing.name !== undefined && isFound(old) ? [missingExport(outline, line, missing)] : [];
  });
  // One statement that imports several names from a deleted module is one problem.
  return uniqueBy(claims.flat(), ({ file, title }) => `${file}\0${title}`);
}

/** With paths named, `files` is only a part of what changed. Each path maps to git's letter for its change. */
async function allChangedPaths({ repo, before, after }: Change): Promise<Map<string, string>> {
  const fields = await gitFields(repo, ["diff-tree", "-r", "-z", "--name-status", "--no-renames", before, after]);
  return new Map(fields.flatMap((path, index) => (index % 2 ? [[path, fields[index - 1] ?? ""] as const] : [])));
}

function isCertainlyGone(
  path: string,
  specifier: string,
  { files }: Change,
  changed: ReadonlyMap<string, string>,
  after: Snapshot,
): boolean {
  const hasChanged = (pattern: RegExp): boolean => [...changed.keys()].some((other) => pattern.test(other));
  if (!files.some((file) => file.before?.path === path) || hasChanged(MOVES_MODULES)) return false;
  if (!specifier.startsWith(".") && hasChanged(MOVES_ALIASES)) return false;
  // A bundler may take a new file of another kind in its place: `button.vue` or `button.web.ts` for `button.ts`.
  const isStandIn = (other: string): boolean => stemOf(other) === stemOf(path) && changed.get(other) === "A";
  return !after.inFolder(folderOf(path)).some(isStandIn);
}

function missingExport(outline: Outline, line: number, { module, name }: Missing): Break {
  const what = name === "default" ? "a default export" : `\`${name}\``;
  const title = `${module} no longer ${name === "default" ? "has" : "exports"} ${what}`;
  return breakAt(outline, line, {
    title,
    cause: { file: module, line: null, title, description: "" },
    description: `This line still needs ${what} from ${module}, and the change took it away. Update the line, or bring the export back.`,
    impact: "This file no longer compiles, or fails when it reaches this line.",
  });
}

function missingModule(outline: Outline, line: number, specifier: string, path: string, { files }: Change): Break {
  const newPath = files.find((file) => file.before?.path === path)?.after?.path;
  const fate = newPath
    ? `moved ${path} to ${newPath}. Import it from there`
    : `deleted ${path}. Remove the import, or bring the file back`;
  return breakAt(outline, line, {
    cause: { file: path, line: null, title: `${path} is gone`, description: "" },
    title: `The imported module \`${specifier}\` is gone`,
    description: `This line imports \`${specifier}\`, but the change ${fate}.`,
    impact: "This file no longer compiles, or fails when it is loaded.",
  });
}
