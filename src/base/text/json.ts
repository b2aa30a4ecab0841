import { quietly } from "../errors.ts";

/** Undefined for text that is not JSON. */
export const parseJson = (text: string): ReturnType<typeof JSON.parse> => quietly(() => JSON.parse(text));

export type Fields = Readonly<Record<string, unknown>>;

/** What is no object has none. */
export const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value ? (value as Fields) : {});
