/**
 * The lines of a note that some version of GitLab could run: a word after a slash at the margin, in any letter case,
 * once carriage returns are gone. Code counts too, so this finds more than GitLab does.
 */
export const quickActionsIn = (body: string): string[] =>
  body
    .replaceAll("\r", "")
    .trim()
    .split("\n")
    .filter((line) => /^\/\w+(\s|$)/iu.test(line));
