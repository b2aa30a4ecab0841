/** Takes the place of `@secretlint/profiler` in the bundle: that one keeps every mark, and slows down with each file. */
export const secretLintProfiler = { mark: (): void => {} };
