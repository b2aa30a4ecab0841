/**
 * Every secret is masked. A `likely` one is also a finding, and a `proven` one is a finding that no count of tries
 * lets through the gate.
 */
export type Certainty = "proven" | "likely" | "possible";

export type Secret = Readonly<{ name: string; start: number; value: string; certainty: Certainty }>;

/** What a value without quotes is: a variable in `code`, a value in `settings`, and a word in `prose`. */
export type Syntax = "code" | "settings" | "prose";

const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|ipynb|go|rs|java|kts?|scala|groovy|gradle|cs|fs|vb|rb|rake|erb|php|swift|mm?|c|cc|cpp|cxx|h|hpp|dart|exs?|erl|hs|ml|clj|lua|pl|pm|r|jl|zig|nim|sol|sql|ps1|tf|hcl|nix|html?|s?css|proto|graphql|prisma|json[c5]?)$/i;
const PROSE = /\.(mdx?|markdown|rst|txt|adoc|po)$/i;

/** A text without a path is a message or a note. */
export function syntaxOf(path: string): Syntax {
  if (CODE.test(path)) return "code";
  return path === "" || PROSE.test(path) ? "prose" : "settings";
}

export const possibleSecret = (start: number, value: string): Secret => ({
  name: "password",
  start,
  value,
  certainty: "possible",
});
