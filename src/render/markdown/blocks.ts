import { countOf } from "../../base/text/text.ts";
import type { AlertKind, Dialect } from "./dialect.ts";
import { tableCell } from "./text.ts";

const NOTICE_ROOM = 200;

export const paragraphs = (parts: readonly (string | null | undefined | false)[]): string =>
  parts.filter(Boolean).join("\n\n");

/** Short facts on one line. */
export const dotted = (parts: readonly (string | null | undefined | false)[]): string =>
  parts.filter(Boolean).join(" · ");

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

/** Empty without rows. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const all = [header, header.map(() => "---"), ...rows];
  return rows.length > 0 ? all.map((row) => `| ${row.map(tableCell).join(" | ")} |`).join("\n") : "";
}

/** The common form of an alert. A viewer that does not know it shows a quotation. */
export const alert = (kind: AlertKind, markdown: string): string =>
  [`[!${kind}]`, ...markdown.split("\n")].map((line) => (line ? `> ${line}` : ">")).join("\n");

export const shortenedNotice = ({ name }: Dialect, detail = ""): string =>
  `*Shortened to fit ${name}'s size limit${detail && `: ${detail}`}.*`;

/**
 * Joins blocks of Markdown, each whole in itself. Past the limit, blocks of `parts` are left out, so no fence or tag is
 * left open, and the body says so. `head` and `tail` always stay.
 */
export function fitBody(
  dialect: Dialect,
  body: Readonly<{ head?: readonly string[]; parts: readonly string[]; tail?: readonly string[] }>,
  limit = dialect.bodyLimit,
): string {
  const { head = [], parts, tail = [] } = body;
  const join = (middle: readonly string[]): string => paragraphs([...head, ...middle, ...tail]);
  const whole = join(parts);
  if (whole.length <= limit) return whole;

  let room = limit - join([]).length - NOTICE_ROOM;
  const kept = parts.filter((part) => {
    const fits = part.length + 2 <= room;
    if (fits) room -= part.length + 2;
    return fits;
  });
  return join([...kept, shortenedNotice(dialect, `${countOf(parts.length - kept.length, "part")} left out`)]);
}
