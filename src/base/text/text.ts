/** The encoding that a byte order mark names, if the bytes start with one. */
export function markedEncoding([first, second, third]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8" : undefined;
}

/** UTF-8, or UTF-16 where a byte order mark says so. The mark itself is dropped. */
export const decoderFor = (start: Uint8Array): InstanceType<typeof TextDecoder> =>
  new TextDecoder(markedEncoding(start));

export const decodeText = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes);

/** Lines as git counts them, without their endings. */
export const splitLines = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

export const collapseSpaces = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Like `slice`, but a character that the cut would halve, such as an emoji, is left out whole. */
export const sliceText = (text: string, start: number, end?: number): string =>
  text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${sliceText(text, 0, length - 1)}…`;

export const oneLine = (text: string, length: number): string => shorten(collapseSpaces(text), length);

// Not Intl.NumberFormat: its first use costs more than the rest of start-up.
export const formatNumber = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 file", "2,000 files". */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(count)} ${count === 1 ? noun : plural}`;

/** "a", "a and b", "a, b and c". */
export const listOf = (items: readonly string[], conjunction = "and"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;

export function countIn(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found++;
  return found;
}

/** The match of a sticky or global pattern, starting from `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
