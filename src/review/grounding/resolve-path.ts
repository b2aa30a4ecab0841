import type { ChangedFile } from "../../change/changed-files.ts";

/** The paths that a model may mean, the likeliest first. */
export function candidatePaths(written: string, changed: readonly ChangedFile[]): string[] {
  const path = written
    .replace(/^["'`]|["'`]$/g, "")
    .replaceAll("\\", "/")
    .replace(/(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$/, "")
    .replace(/^(\.\/)+/, "");
  const parts = path.split("/");
  // An absolute path may lead into the repository or into an agent's copy of it.
  const tails = /^(\/|[a-z]:\/|file:)/i.test(path) ? parts.map((_, start) => parts.slice(start).join("/")) : [];
  const exact = [written, path, path.replace(/^[ab]\//, ""), ...tails];
  const wanted = `/${path.toLowerCase().normalize()}`;
  const alike = changed.filter(
    (file) =>
      exact.includes(file.before?.path ?? file.path) || `/${file.path.toLowerCase().normalize()}`.endsWith(wanted),
  );
  return [...new Set([...exact, ...alike.map((file) => file.path)])];
}
