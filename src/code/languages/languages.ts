import { posix } from "node:path";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { typescript } from "./typescript.ts";

const LANGUAGES: readonly Language[] = [typescript, python, go, java, kotlin, rust, csharp, ruby, php];

const OTHER_SOURCE = /\.(c|cc|cpp|cxx|h|hpp|m|mm|swift|scala|dart|lua|exs?|erl|hs|ml|clj|pl|zig)$/i;

export const extensionOf = (path: string): string => posix.extname(path).slice(1).toLowerCase();

export const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find((language) => Object.hasOwn(language.grammars, extensionOf(path)));

export const grammarOf = (path: string): string | undefined => languageOf(path)?.grammars[extensionOf(path)];

export const isComponent = (path: string): boolean => /\.(vue|svelte|astro)$/i.test(path);

/** Code that has callers too, in a language that the call graph does not read. */
export const isOtherSource = (path: string): boolean => OTHER_SOURCE.test(path);
