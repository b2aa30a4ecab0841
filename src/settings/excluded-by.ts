import picomatch from "picomatch";
import type { Exclusion } from "./exclusions.ts";

type Matcher = (path: string) => boolean;

const PATHSPEC_MAGIC = /^:(?:[!^/]+:?|\(([^)]*)\))/;

/** Whether any of these lists excludes a path. */
export function excludedBy(exclusions: readonly Exclusion[]): Matcher {
  const lists = exclusions.map(({ patterns, folder = "" }) => ({ folder, matches: listMatcher(patterns, true) }));
  return (path) => lists.some(({ folder, matches }) => path.startsWith(folder) && matches(path.slice(folder.length)));
}

/**
 * Whether globs match a file by any of its names. Loose ones read like exclusions. Otherwise each starts at the top, and
 * one that ends in a star matches files alone. Each is compiled at its first use, as a team may have hundreds.
 */
export function globMatcher(
  globs: readonly string[],
  { isLoose }: { isLoose: boolean },
): (...names: string[]) => boolean {
  const patterns = (globs.every((glob) => glob.startsWith("!")) ? ["**", ...globs] : globs).map((glob) =>
    glob.replace(/\*\*(?=\.)/, "**/*"),
  );
  const starts = patterns
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => /^(?:\.?\/)?((?:[\w.-]+\/(?=.))*)/.exec(glob)?.[1] ?? "");
  let matches: Matcher | undefined;
  return (...names) =>
    names.some((name) => {
      if (!starts.some((start) => name.startsWith(start))) return false;
      matches ??= listMatcher(patterns, isLoose);
      return matches(name);
    });
}

/** Patterns read like those of `.gitignore`, where the last match wins, or like git's pathspecs in `:!path` form. */
function listMatcher(patterns: readonly string[], isLoose: boolean): Matcher {
  const rules = patterns.map((pattern) => ({
    excludes: !pattern.startsWith("!"),
    matches: matcherOf(pattern.replace(/^!/, "").normalize(), isLoose),
  }));
  // An accent can be stored in two ways that look the same.
  return (path) => rules.findLast((rule) => rule.matches(path.normalize()))?.excludes ?? false;
}

function matcherOf(pattern: string, isLoose: boolean): Matcher {
  const pathspec = PATHSPEC_MAGIC.exec(pattern);
  const magic = pathspec?.[1] ?? "";
  const typed = pattern.slice(pathspec?.[0].length);
  // In a variable or an action input, the marks of a YAML list arrive as text, as curly quotes do anywhere.
  const bare = /^(?:- +|\[?(?=["'“‘„]))["'“‘„]?(.+?)(?:["'“”’]\]?)?$/s.exec(typed)?.[1] ?? typed;
  // A backslash parts folders on Windows, and in `.gitignore` it keeps the next character as it is.
  const readings = new Set([typed, bare].flatMap((text) => [text.replaceAll("\\", "/"), text.replace(/\\(.)/g, "$1")]));
  const globs = [...readings].flatMap((reading) => {
    const written = reading.replace(/\/+$/, "");
    const name = written.replace(/^\.?\//, "");
    if (name === "") return [];
    const glob = pathspec || !isLoose || written.includes("/") ? name : `**/${name}`;
    // A folder such as `(group)` or `[id]` may be meant as written, also beside a star.
    const literals = [/[()[\]|+!^$"]/g, /[()[\]|+!^$"{}]/g].map((special) => glob.replace(special, "\\$&"));
    const mayBeFolder = isLoose || !/\*[^/]*$/.test(reading);
    return [glob, ...literals].flatMap((form) => (mayBeFolder ? [form, `${form}/**`] : form));
  });
  const options = {
    dot: true,
    nonegate: true,
    // A name may hold a line break.
    flags: magic.includes("icase") ? "is" : "s",
    // In a pathspec a star also matches a slash.
    bash: pathspec !== null && !magic.includes("glob"),
  };
  // Compiling is the dear part, and the first form mostly settles it.
  const compiled: Matcher[] = [];
  const forms = [...new Set(globs)];
  return (path) =>
    forms.some((form, index) => {
      compiled[index] ??= picomatch(form, options);
      return compiled[index](path);
    });
}
