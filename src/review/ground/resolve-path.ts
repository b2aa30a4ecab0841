import type { ChangedFile } from "../../git/change/changed-files.ts";
import { gitFields } from "../../git/git.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Session } from "../session.ts";
import type { ShownFile } from "../source/hunks.ts";

/** What a path in a reply turns out to be. An `unseen` file exists, but no model gets it, as with a lock file. */
export type NamedFile = Readonly<
  | { kind: "shown"; files: readonly ShownFile[] }
  | { kind: "unseen"; path: string }
  | { kind: "excluded" | "absent" | "unnamed" }
>;

const MOST_NAMESAKES = 20;

const endsIn = (path: string, tail: string): boolean =>
  `/${path.toLowerCase().normalize()}`.endsWith(`/${tail.toLowerCase().normalize()}`);

/** Looks these paths up among the changed files first, and then in the whole tree. */
export async function resolveFiles(
  { request, source }: Session,
  written: readonly (string | null)[],
): Promise<(path: string | null) => NamedFile> {
  const { change, config } = request;
  const candidates = new Map(
    written.filter((path) => path !== null).map((path) => [path, candidatePaths(path, change.files)]),
  );
  const known = await source.show([...candidates.values()].flat());
  const lost = [...candidates].filter(([, paths]) => !paths.some((path) => known.has(path)));
  const listing = ["ls-tree", "-r", "-z", "--name-only", "--full-tree", change.after];
  const all = lost.length ? [...change.files.map(({ path }) => path), ...(await gitFields(change.repo, listing))] : [];
  for (const [name, paths] of lost) {
    const tail = plainPath(name);
    candidates.set(name, all.filter((path) => paths.includes(path) || endsIn(path, tail)).slice(0, MOST_NAMESAKES));
  }
  const shown = new Map([...known, ...(await source.show(lost.flatMap(([name]) => candidates.get(name) ?? [])))]);
  const isExcluded = excludedBy(config.exclusions);
  return (name) => {
    if (name === null) return { kind: "unnamed" };
    const paths = candidates.get(name) ?? [];
    const files = paths.flatMap((path) => shown.get(path) ?? []);
    const path = paths.find((path) => !isExcluded(path));
    if (files.length > 0) return { kind: "shown", files };
    if (path) return { kind: "unseen", path };
    return { kind: paths.length > 0 ? "excluded" : "absent" };
  };
}

const plainPath = (written: string): string =>
  written
    .replace(/^["'`]|["'`]$/g, "")
    .replace(/ \((new|deleted|renamed from .*)\)$/, "")
    .replaceAll("\\", "/")
    .replace(/(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$/, "")
    .replace(/^(\.\/)+/, "");

/** The paths that a model may mean, the likeliest first. */
export function candidatePaths(written: string, changed: readonly ChangedFile[]): string[] {
  const path = plainPath(written);
  const parts = path.split("/");
  // An absolute path may lead into the repository or into an agent's copy of it.
  const tails = /^(\/|[a-z]:\/|file:)/i.test(path) ? parts.map((_, start) => parts.slice(start).join("/")) : [];
  const exact = [written, path, path.replace(/^[ab]\//, ""), ...tails];
  const alike = changed.filter(
    (file) => exact.includes(file.before?.path ?? file.path) || endsIn(file.path, path) || endsIn(path, file.path),
  );
  return [...new Set([...exact, ...alike.map((file) => file.path)])];
}
