import { alert } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { VERBATIM } from "../../render/markdown/text.ts";
import { encodePath } from "../server-url.ts";

const ACTIVE = new RegExp(`${VERBATIM}|\\\\.|!(?=\\d)`, "gm");

const REPLACEMENTS: Readonly<Record<string, string>> = {
  // `!12` refers to a pull request, and after a word such as "closes" it closes one.
  "!": "!\u200b",
  // `\[` can open a formula, and `[[page]]` becomes a link even after escapes.
  "\\[": "&#91;\u200b",
  "\\]": "&#93;",
};

/** Gitea's and Forgejo's Markdown, for the repository at this address. */
export const giteaDialect = (repositoryUrl: string): Dialect => ({
  name: "Gitea",
  // The server sets no limit. This much fits the smallest column that its databases have had.
  bodyLimit: 65_000,
  alert,
  commitUrl: (commit) => `${repositoryUrl}/commit/${commit}`,
  linesUrl(commit, file, { line, endLine }) {
    const lines = line ? `#L${line}${endLine && endLine > line ? `-L${endLine}` : ""}` : "";
    const source = line && /\.(md|markdown|csv|org)$/i.test(file) ? "?display=source" : "";
    return `${repositoryUrl}/src/commit/${commit}/${encodePath(file)}${source}${lines}`;
  },
  suggestionLanguage: () => undefined,
  escape: (body) => body.replace(ACTIVE, (found) => REPLACEMENTS[found] ?? found),
});
