import { quietly } from "../errors.ts";

/** Undefined for text that is not JSON. */
export const parseJson = (text: string): ReturnType<typeof JSON.parse> => quietly(() => JSON.parse(text));
