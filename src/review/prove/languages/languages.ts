import { GO } from "./go.ts";
import { JAVASCRIPT } from "./javascript.ts";
import type { Language } from "./language.ts";
import { PYTHON } from "./python.ts";

export const testedLanguageOf = (file: string): Language | undefined =>
  [JAVASCRIPT, PYTHON, GO].find(({ source }) => source.test(file));
