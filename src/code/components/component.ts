import { extensionOf } from "../languages/languages.ts";
import type { Span } from "../outline/outline.ts";
import { readAstro } from "./astro.ts";
import { readSvelte } from "./svelte.ts";
import { readVue } from "./vue.ts";

/** Names that a template declares for a part of itself, such as a loop's variable. */
export type TemplateLocals = Span & Readonly<{ names: readonly string[] }>;

/** A Vue, Svelte or Astro file, as TypeScript. */
export type Component = Readonly<{
  /** Its scripts, and the expressions and tags of its template. Everything keeps its offset and its line. */
  code: string;
  scripts: readonly Script[];
  locals: readonly TemplateLocals[];
  /** The template sees the members of an options object, and not the names at the top of the script. */
  usesOptions: boolean;
}>;

export type Script = Span & Readonly<{ lang: string }>;

const READERS = new Map([
  ["vue", readVue],
  ["svelte", readSvelte],
  ["astro", readAstro],
]);

export const readComponent = (path: string, text: string): Component | undefined =>
  READERS.get(extensionOf(path))?.(text);
