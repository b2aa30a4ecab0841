import { groupBy } from "../../base/collections.ts";
import { countOf, shorten, sliceText } from "../../base/text/text.ts";
import type { ChangedSymbol, Place } from "../../finding/report.ts";
import { fullName } from "../impact-text.ts";

// A larger graph cannot be read, and Mermaid refuses one of 50,000 characters or 500 edges.
const MAX_SYMBOLS = 12;
const MAX_FILES_OF_SYMBOL = 6;
const MAX_LINES_OF_FILE = 3;
const MAX_LABEL_LENGTH = 60;

const URGENCY = { removed: 0, signature: 1, body: 2 } as const;

/** Mermaid reads HTML, Markdown and its own directives in a label, so all but the plainest characters are entities. */
const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ./,-]/gu, (character) => `#${character.codePointAt(0)};`);

const pathLabel = (path: string): string =>
  escaped(path.length > MAX_LABEL_LENGTH ? `…${sliceText(path, 1 - MAX_LABEL_LENGTH)}` : path);

function linesLabel(places: readonly Place[]): string {
  if (places.length > MAX_LINES_OF_FILE) return countOf(places.length, "line");
  return `${places.length === 1 ? "line" : "lines"} ${places.map(({ line }) => line).join(", ")}`;
}

/** A flowchart from calling files to changed definitions, without a code fence. */
export function renderMermaid(symbols: readonly ChangedSymbol[]): string {
  const isCalled = ({ callers }: ChangedSymbol): number => Number(callers.length > 0);
  const shown = symbols
    .toSorted(
      (a, b) =>
        isCalled(b) - isCalled(a) || URGENCY[a.change] - URGENCY[b.change] || b.callers.length - a.callers.length,
    )
    .slice(0, MAX_SYMBOLS);
  const lines: string[] = [];
  const fileIds = new Map<string, string>();
  shown.forEach((symbol, index) => {
    const id = `s${index}`;
    const name = escaped(shorten(fullName(symbol), MAX_LABEL_LENGTH));
    lines.push(`${id}(["${name}<br/>${pathLabel(symbol.file)}<br/>${symbol.change}"])`);
    const files = [...groupBy(symbol.callers, ({ file }) => file)];
    for (const [file, places] of files.slice(0, MAX_FILES_OF_SYMBOL)) {
      if (!fileIds.has(file)) {
        lines.push(`f${fileIds.size}["${pathLabel(file)}"]`);
        fileIds.set(file, `f${fileIds.size}`);
      }
      lines.push(`${fileIds.get(file)} -->|"${linesLabel(places)}"| ${id}`);
    }
    const rest = files.length - MAX_FILES_OF_SYMBOL;
    if (rest > 0) lines.push(`${id}more["${countOf(rest, "more file")}"] -.-> ${id}`);
  });
  if (symbols.length > shown.length)
    lines.push(`more["${countOf(symbols.length - shown.length, "more changed definition")}"]`);
  if (symbols.length === 0) lines.push('none["No changed definitions"]');
  return ["flowchart LR", ...lines.map((line) => `  ${line}`)].join("\n");
}
