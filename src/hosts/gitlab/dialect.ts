import { alert } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { VERBATIM } from "../../render/markdown/text.ts";
import { encodePath } from "../server-url.ts";

const ZERO_WIDTH = "\u200b";
const MOST_LINES_ABOVE = 100;

/**
 * The start of a line that could be a quick action, such as `/merge`. GitLab's versions differ on what counts as code,
 * so this holds in code too. `// comment` and `/usr/bin` can be no command.
 */
const QUICK_ACTION = /(?<=^\s*|\n)(?=\/[\p{L}\d_-]+(?![^\s\p{Cc}]))/gu;

/** `!12` is a merge request, `&12` an epic, `$12` a snippet, `~bug` a label, `%next` a milestone, and `{+` a diff. */
const REFERENCE = /(?:!|&amp;|\$)(?=\d)|[~%](?=[\w"])|@(?=\.)|\{(?=[+-])/;
const CODE_OR_REFERENCE = new RegExp(`(?:${VERBATIM})|(${REFERENCE.source})`, "gm");

/** GitLab runs these blocks as a query, or has a server draw them. */
const ACTIVE_FENCE =
  /^(`{3,})(?:glql|\w*plantuml|\w+diag|bpmn|bytefield|d2|dbml|ditaa|erd|excalidraw|graphviz|nomnoml|pikchr|structurizr|svgbob|umlet|vega\w*|wavedrom|wireviz)(?=\n)/i;

/** GitLab drops carriage returns before it looks for quick actions. */
export const escapeNote = (body: string): string =>
  body
    .replaceAll("\r", "")
    .replace(CODE_OR_REFERENCE, (found, _fence, _ticks, reference) =>
      reference ? found + ZERO_WIDTH : found.replace(ACTIVE_FENCE, "$1"),
    )
    .replace(QUICK_ACTION, ZERO_WIDTH);

/** GitLab's Markdown, for the project at this address. */
export const gitLabDialect = (projectUrl: string): Dialect => ({
  name: "GitLab",
  // GitLab stores a million characters, which leaves room for every escape. Nobody reads as many.
  bodyLimit: 65_536,
  alert,
  commitUrl: (commit) => `${projectUrl}/-/commit/${commit}`,
  linesUrl(commit, file, { line, endLine }) {
    const lines = line ? `#L${line}${endLine && endLine > line ? `-${endLine}` : ""}` : "";
    const plain = line && /\.(md|markdown|rst|adoc|org|csv|ipynb)$/i.test(file) ? "?plain=1" : "";
    return `${projectUrl}/-/blob/${commit}/${encodePath(file)}${plain}${lines}`;
  },
  // A thread hangs on its last line.
  suggestionLanguage: (lineCount) => (lineCount - 1 <= MOST_LINES_ABOVE ? `suggestion:-${lineCount - 1}+0` : undefined),
  escape: escapeNote,
});
