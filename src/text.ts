/** UTF-8, less a byte order mark. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Lines as git counts them, without their endings. */
export const splitLines = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

export const collapseSpaces = (text: string): string => text.trim().replace(/\s+/g, " ");

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1)}…`;

// Not Intl.NumberFormat: its first use costs more than the rest of start-up.
export const formatNumber = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 file", "2,000 files". */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(count)} ${count === 1 ? noun : plural}`;

/** "a", "a and b", "a, b and c". */
export const listOf = (items: readonly string[], conjunction = "and"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
