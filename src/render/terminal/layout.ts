import { stripVTControlCharacters } from "node:util";
import wrapAnsi from "wrap-ansi";
import { printable } from "../../base/text/printable.ts";
import { paint, type Screen } from "./screen.ts";

const MIN_TEXT_WIDTH = 20;

export const widthOf = (text: string): number => stripVTControlCharacters(text).length;

/** Lines that fit the screen, the first after `lead` and the rest under it. A long word, such as a path, stays whole. */
export function hang(screen: Screen, lead: string, text: string): string[] {
  const indent = " ".repeat(widthOf(lead));
  const room = Math.max(screen.width - indent.length, MIN_TEXT_WIDTH);
  return text
    .split("\n")
    .flatMap((line) => (widthOf(line) > room ? wrapAnsi(line, room).split("\n") : line))
    .map((line, index) => ((index === 0 ? lead : indent) + line).trimEnd());
}

/** A model's or a provider's text, with its `code` set off. */
export const prose = (screen: Screen, text: string): string =>
  printable(text.trim())
    .replaceAll("\t", "  ")
    .replace(/(?<!`)`([^`\n]+)`(?!`)/g, (span, code: string) => (screen.colour ? paint(screen, "cyan", code) : span));

/** Rows with their cells lined up. The columns from `firstNumeric` on are set flush right. */
export function columns(rows: readonly (readonly string[])[], firstNumeric = Number.POSITIVE_INFINITY): string[] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => widthOf(row[at] ?? ""))));
  return rows.map((row) =>
    row
      .map((cell, at) => {
        const padding = " ".repeat((widths[at] ?? 0) - widthOf(cell));
        return at >= firstNumeric ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd(),
  );
}

/** Blocks of lines with an empty line between them. Empty blocks leave no gap. */
export const joinBlocks = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");

/** A titled block, or nothing if it has no lines. */
export const section = (screen: Screen, title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [paint(screen, "bold", title), ...lines] : [];
