// Not a YAML parser: the tools that write these files leave globs unquoted, and `globs: *.ts` is not valid YAML.

/** A fault in a rule file. The review goes on without that file. */
export class RuleFault extends Error {
  readonly line: number;

  constructor(line: number, problem: string) {
    super(problem);
    this.line = line;
  }
}

/** `lines` are its value as written: the rest of its own line, and the lines under it. */
export type Field = Readonly<{ key: string; line: number; lines: string[] }>;

/** Fields go by their keys in lower case. `strays` are the numbers of lines that belong to no field. */
export type FrontMatter = Readonly<{ fields: ReadonlyMap<string, Field>; strays: readonly number[]; body: string }>;

const KEY = /^(\s*)["']?([A-Za-z][\w-]*)["']?\s*:(.*)$/;

export function splitFrontMatter(text: string): FrontMatter {
  const lines = text.split("\n");
  const none: FrontMatter = { fields: new Map(), strays: [], body: text };
  const start = lines.findIndex((line) => line.trim());
  if (!/^-{3,}$/.test(lines[start]?.trim() ?? "")) return none;
  const end = lines.findIndex((line, index) => index > start && /^(-{3,}|\.{3})\s*$/.test(line));
  const inside = lines.slice(start + 1, end < 0 ? start + 3 : end);
  // Markdown may open with a horizontal rule.
  if (!inside.some((line) => KEY.test(line))) return none;
  if (end < 0) throw new RuleFault(start + 1, "the front matter has no closing `---`");
  return { ...readFields(inside, start + 2), body: lines.slice(end + 1).join("\n") };
}

function readFields(lines: readonly string[], firstLine: number): Omit<FrontMatter, "body"> {
  const fields = new Map<string, Field>();
  const strays: number[] = [];
  let last: Field | undefined;
  let depth: number | undefined;
  for (const [index, written] of lines.entries()) {
    const line = firstLine + index;
    if (/^\s*(#|$)/.test(written)) continue;
    const [, indent = "", key, value = ""] = KEY.exec(written) ?? [];
    if (key && indent.length <= (depth ?? Infinity)) {
      depth = indent.length;
      const twin = fields.get(key.toLowerCase());
      last = { key, line, lines: [...(twin?.lines ?? []), value] };
      fields.set(key.toLowerCase(), last);
    } else if (last && /^[\s\]"'-]|^\* /.test(written)) last.lines.push(written);
    else strays.push(line);
  }
  return { fields, strays };
}

const QUOTED_OR_COMMENT = /("[^"]*"|'[^']*')|(?:^|\s)#.*$/g;
const ITEM = /["“]([^"”]*)["”]|['‘]([^'’]*)['’]|((?:\{[^}\n]*\}|[^,\s])(?:\{[^}\n]*\}|[^,\n])*)/g;
/** A comma inside braces belongs to the glob. */
const COMMA = /,(?![^{]*\})/;

/** A YAML list in either form, or text with commas; quoted or not. */
export function itemsOf(field: Field | undefined): string[] {
  if (!field) return [];
  const written = field.lines
    .map((line) => line.replace(QUOTED_OR_COMMENT, "$1").replace(/^\s*(-(\s+|$)|\*\s+(?=\S)|[|>][+-]?\s*$)/, ""))
    .join("\n")
    .trim();
  // `[id]/page.tsx` is a glob, not a list.
  const isList = /^\[.*\]$/s.test(written);
  const items = [...(isList ? written.slice(1, -1) : written).matchAll(ITEM)]
    .flatMap(([, double, single, bare]) => (double?.replaceAll("\\\\", "\\") ?? single ?? bare ?? "").split(COMMA))
    .map((item) => item.trim())
    .filter((item) => item && item !== "null" && item !== "~");
  const count = (item: string, marks: RegExp): number => item.match(marks)?.length ?? 0;
  const isOpen = (item: string): boolean => /^["']|"$/.test(item) || count(item, /[[{]/g) !== count(item, /[\]}]/g);
  if (items.some(isOpen))
    throw new RuleFault(field.line, `\`${field.key}\` has a quote or a bracket that is not closed`);
  return items;
}
