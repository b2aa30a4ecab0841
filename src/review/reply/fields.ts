/** An object's values by key, whatever the key's letter case and separators: `End_Line` is `endline`. */
export type Fields = ReadonlyMap<string, unknown>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields =>
  new Map(
    Object.entries(isObject(value) ? value : {}).map(([key, field]) => [
      key.toLowerCase().replace(/[\s_-]/g, ""),
      field,
    ]),
  );

/** The first of these fields that says something. */
export function textOf(fields: Fields, ...keys: string[]): string | undefined {
  return keys
    .map((key) => fields.get(key))
    .map((value) =>
      Array.isArray(value) && value.every((part) => typeof part === "string") ? value.join("\n") : value,
    )
    .map((value) => (typeof value === "string" ? value.trim() : ""))
    .find((text) => text !== "" && !meansNothing(text));
}

export const meansNothing = (text: string): boolean => /^(null|none|undefined|n\/a)$/i.test(text);

/** What stands in a field of a format's example: `…`, `<title>`, `string`. */
export const isPlaceholder = (text: string): boolean => /^(…|\.{3}|<[\w ,'-]*>|string)$/i.test(text);
