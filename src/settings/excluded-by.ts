import picomatch from "picomatch";
import type { Exclusion } from "./exclusions.ts";

type Matcher = (path: string) => boolean;

const PATHSPEC_MAGIC = /^:(?:[!^/]+:?|\(([^)]*)\))/;

/** Whether any of these lists excludes a path. */
export function excludedBy(exclusions: readonly Exclusion[]): Matcher {
  const lists = exclusions.map(({ patterns }) => listMatcher(patterns));
  return (path) => lists.some((matches) => matches(path));
}

/** Patterns read like those of `.gitignore`, where the last match wins, or like git's pathspecs in `:!path` form. */
function listMatcher(patterns: readonly string[]): Matcher {
  const rules = patterns.map((pattern) => ({
    excludes: !pattern.startsWith("!"),
    matches: matcherOf(pattern.replace(/^!/, "").normalize()),
  }));
  // An accent can be stored in two ways that look the same.
  return (path) => rules.findLast((rule) => rule.matches(path.normalize()))?.excludes ?? false;
}

function matcherOf(pattern: string): Matcher {
  const pathspec = PATHSPEC_MAGIC.exec(pattern);
  const magic = pathspec?.[1] ?? "";
  const typed = pattern.slice(pathspec?.[0].length);
  // In a variable or an action input, the marks of a YAML list arrive as text.
  const bare = /^(?:- +|\[?(?=["']))["']?(.+?)(?:["']\]?)?$/s.exec(typed)?.[1] ?? typed;
  // A backslash parts folders on Windows, and in `.gitignore` it keeps the next character as it is.
  const readings = new Set([typed, bare].flatMap((text) => [text.replaceAll("\\", "/"), text.replace(/\\(.)/g, "$1")]));
  const globs = [...readings].flatMap((reading) => {
    const written = reading.replace(/\/+$/, "");
    const name = written.replace(/^\.?\//, "");
    if (name === "") return [];
    const glob = pathspec || written.includes("/") ? name : `**/${name}`;
    // A folder such as `(group)` or `[id]` may be meant as written, also beside a star.
    const literals = [/[()[\]|+!^$"]/g, /[()[\]|+!^$"{}]/g].map((special) => glob.replace(special, "\\$&"));
    return [glob, ...literals].flatMap((form) => [form, `${form}/**`]);
  });
  const matches = picomatch([...new Set(globs)], {
    dot: true,
    nonegate: true,
    // A name may hold a line break.
    flags: magic.includes("icase") ? "is" : "s",
    // In a pathspec a star also matches a slash.
    bash: pathspec !== null && !magic.includes("glob"),
  });
  return (path) => matches(path);
}
