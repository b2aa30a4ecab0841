import { alert } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { encodePath } from "../server-url.ts";

/** GitHub's Markdown, for the repository at this address. */
export const gitHubDialect = (repositoryUrl: string): Dialect => ({
  name: "GitHub",
  bodyLimit: 65_536,
  alert,
  commitUrl: (commit) => `${repositoryUrl}/commit/${commit}`,
  linesUrl(commit, file, { line, endLine }) {
    const lines = line ? `#L${line}${endLine && endLine > line ? `-L${endLine}` : ""}` : "";
    // GitHub renders Markdown, and then ignores the lines.
    const plain = line && /\.(md|markdown|rst|adoc)$/i.test(file) ? "?plain=1" : "";
    return `${repositoryUrl}/blob/${commit}/${encodePath(file)}${plain}${lines}`;
  },
  suggestionLanguage: () => "suggestion",
  escape: (body) => body,
});
