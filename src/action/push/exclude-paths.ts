import type { Configuration } from "../../settings/load-settings.ts";

const EXCLUDES = /^:(\/*[!^]|\([^)]*\bexclude\b)/;
const EVERYTHING = /^(\.\/?|:\/|\*)$/;

/** Adds `exclude-paths` to `exclude`. As for git, a pathspec that excludes nothing names the only files that count. */
export function withExcludePaths(config: Configuration): Configuration {
  const { exclude, excludePaths } = config.settings;
  const named = excludePaths.filter((pathspec) => !EXCLUDES.test(pathspec));
  const only = named.some((pathspec) => EVERYTHING.test(pathspec)) ? [] : named;
  const narrowing = only.map((pathspec) => (pathspec.startsWith(":") ? `!${pathspec}` : `!:(top)${pathspec}`));
  const patterns = [
    ...(only.length > 0 ? ["**", ...narrowing] : []),
    ...exclude,
    ...excludePaths.filter((pathspec) => EXCLUDES.test(pathspec)),
  ];
  const notices = only.map(
    (pathspec) =>
      `\`${pathspec}\` in \`exclude-paths\` limits the review to it. To exclude it, write \`:!${pathspec}\`.`,
  );
  return { ...config, settings: { ...config.settings, exclude: patterns }, notices: [...config.notices, ...notices] };
}
