import { extensionOf, grammarOf, isComponent } from "../languages/languages.ts";

/** Undefined if the language is unknown. */
export async function hasSyntaxError(path: string, text: string): Promise<boolean | undefined> {
  // The call graph reads JavaScript as TSX, which would let type annotations pass here.
  const grammar = /^[cm]?jsx?$/.test(extensionOf(path)) ? "javascript" : grammarOf(path);
  if (!grammar || isComponent(path)) return undefined;
  const { loadSyntax } = await import("./parser.ts");
  return (await loadSyntax(grammar)).withTree(text, (root) => root.hasError);
}
