import { existsSync, lstatSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Entry, putEntries, removalOf } from "../../../git/entries.ts";
import { SUBMODULE_MODE } from "../../../git/read-tree.ts";
import { pathInRepository } from "../../../settings/repository-files.ts";
import { isFolder, statOf } from "../shell/programs.ts";
import { withWritten } from "../shell/shell-state.ts";
import { has, spelledOut } from "./git-arguments.ts";
import { listEntries, listFiles, type Play, type Played, runsWell, type Step } from "./stage.ts";

/** `git rm` as written deletes the real file, so only its dry run is started, to learn whether it would succeed. */
export const REMOVE: Play = {
  options: "r,recursive f,force q,quiet n,dry-run cached ignore-unmatch sparse",
  readsFiles: () => false,
  async play(step) {
    const { args, staging, state } = step;
    const entries = args.operands.length ? await listEntries(step, args.operands).catch(() => []) : [];
    const keepsFiles = has(args, "cached");
    // Removing a submodule also edits `.gitmodules`.
    if (!keepsFiles && entries.some(({ mode }) => mode === SUBMODULE_MODE)) return undefined;
    const flags = spelledOut(args).map((flag) => flag.replace("--recursive", "-r"));
    const ok = await runsWell(step, ["rm", ...flags, "--dry-run", "--", ...args.operands]);
    // Git weighed the files against the real HEAD and disk, which earlier steps would have changed.
    const isMisjudged = ok ? entries.some(({ path }) => staging.displaced.has(path)) : state.commits.length > 0;
    if (isMisjudged && !has(args, "force")) return undefined;
    if (!ok || has(args, "dry-run")) return { ok };

    // Files outside a sparse checkout stay.
    const skipped = has(args, "sparse") ? [] : await listFiles(step, ["-t"], args.operands);
    const staying = new Set(skipped.filter((line) => line.startsWith("S ")).map((line) => line.slice(2)));
    const paths = entries.map(({ path }) => path).filter((path) => !staying.has(path));
    await putEntries(
      staging.repo,
      paths.map((path) => removalOf(staging.repo, path)),
    );
    const gone = keepsFiles ? [] : paths.map((path) => [path, null] as const);
    return { ok, staging: { displaced: new Map([...staging.displaced, ...gone]) } };
  },
};

export const MOVE: Play = {
  options: "f,force v,verbose n,dry-run",
  readsFiles: () => true,
  async play(step) {
    const { args, cwd } = step;
    const destination = args.operands.at(-1) ?? "";
    const sources = args.operands.slice(0, -1);
    if (has(args, "dry-run")) return { ok: true };
    const isInto = isFolder(step.state, resolve(step.call.cwd, destination));
    if (!isInto && (sources.length !== 1 || destination.endsWith("/"))) return undefined;

    let current = step;
    for (const source of sources) {
      const moved = await move(
        current,
        resolve(cwd, source),
        resolve(cwd, destination, isInto ? basename(source) : ""),
      );
      if (!moved?.ok) return current === step ? moved : undefined;
      current = { ...current, state: moved.state ?? current.state, staging: { ...current.staging, ...moved.staging } };
    }
    return { ok: sources.length > 0, state: current.state, staging: current.staging };
  },
};

async function move(step: Step, source: string, target: string): Promise<Played | undefined> {
  const { repo, displaced } = step.staging;
  const [from, to] = [source, target].map((path) => pathInRepository(repo, path));
  if (!from || !to) return undefined;
  const pathspec = [`:(top,literal)${from}`];
  const entries = await listEntries(step, pathspec);
  const isMissing = ({ path }: Entry): boolean => !statOf(join(repo.root, displaced.get(path) ?? path), lstatSync);
  if (entries.length === 0 || entries.some(isMissing)) return { ok: false };
  const isTaken =
    existsSync(target) || [...displaced].some(([path, source]) => source && `${path}/`.startsWith(`${to}/`));
  // What is in the way may be the same file in another letter case, or one that an earlier step takes away.
  if (isTaken && displaced.get(to) !== null) return undefined;
  if (entries.some(({ mode }) => mode === SUBMODULE_MODE)) return undefined;

  const untracked = await listFiles(step, ["--others", "--exclude-standard"], pathspec);
  const renamed = (path: string): string => to + path.slice(from.length);
  await putEntries(
    repo,
    entries.flatMap((entry) => [removalOf(repo, entry.path), { ...entry, path: renamed(entry.path) }]),
  );
  const moves = entries.flatMap(({ path }) => [
    [path, null] as const,
    [renamed(path), displaced.get(path) ?? path] as const,
  ]);
  // A folder takes its untracked files along, and a file that lands on an old path cannot be told from the old one.
  const isMurky = isTaken || untracked.some((path) => !displaced.has(path));
  return {
    ok: true,
    staging: { displaced: new Map([...displaced, ...moves]) },
    state: withWritten(step.state, isMurky ? [target] : []),
  };
}
