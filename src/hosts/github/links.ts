import type { GitHub } from "./client.ts";

export type Site = Pick<GitHub, "serverUrl" | "repository">;
type Lines = Readonly<{ file: string; line?: number | null; endLine?: number | null }>;

// A parenthesis would end a Markdown link.
const encode = (part: string): string =>
  encodeURIComponent(Buffer.from(part).toString()).replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29"));

/** A link to lines as they stand in one commit, which later pushes cannot move. */
export function permanentLink(site: Site, commit: string, { file, line, endLine }: Lines): string {
  const lines = line ? `#L${line}${endLine && endLine > line ? `-L${endLine}` : ""}` : "";
  // GitHub renders Markdown, and then ignores the lines.
  const plain = line && /\.(md|markdown|rst|adoc)$/i.test(file) ? "?plain=1" : "";
  return `${site.serverUrl}/${site.repository}/blob/${commit}/${file.split("/").map(encode).join("/")}${plain}${lines}`;
}
