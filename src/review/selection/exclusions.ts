import picomatch from "picomatch";

type Matcher = (path: string) => boolean;

const PATHSPEC_MAGIC = /^:(?:[!^/]+:?|\(([^)]*)\))/;

/** Patterns read like those of `.gitignore`, where the last match wins, or like git's pathspecs in `:!path` form. */
export function excludedBy(patterns: readonly string[]): Matcher {
  const rules = patterns.map((pattern) => ({
    excludes: !pattern.startsWith("!"),
    matches: matcherOf(pattern.replace(/^!/, "")),
  }));
  return (path) => rules.findLast((rule) => rule.matches(path))?.excludes ?? false;
}

function matcherOf(pattern: string): Matcher {
  const pathspec = PATHSPEC_MAGIC.exec(pattern);
  const magic = pathspec?.[1] ?? "";
  const written = pattern.slice(pathspec?.[0].length).replaceAll("\\", "/").replace(/\/+$/, "");
  const name = written.replace(/^\.?\//, "");
  if (name === "") return () => false;
  const glob = pathspec || written.includes("/") ? name : `**/${name}`;
  const matches = picomatch([glob, `${glob}/**`], {
    dot: true,
    nocase: magic.includes("icase"),
    // In a pathspec a star also matches a slash.
    bash: pathspec !== null && !magic.includes("glob"),
  });
  // A folder such as `(group)` or `[id]` is meant as written.
  return (path) => path === name || path.startsWith(`${name}/`) || matches(path);
}
