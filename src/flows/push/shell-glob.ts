const NAMED_CLASSES: Readonly<Record<string, string>> = {
  alnum: "\\p{L}\\d",
  alpha: "\\p{L}",
  blank: " \\t",
  digit: "\\d",
  lower: "\\p{Ll}",
  punct: "\\p{P}\\p{S}",
  space: "\\s",
  upper: "\\p{Lu}",
  xdigit: "\\da-fA-F",
};

/** A bracket expression, a run of stars, or one character that may be escaped. */
const TOKEN = /\[([!^]|(?![!^]))((?:\[:\w+:\]|\\.|[^\\])(?:\[:\w+:\]|\\.|[^\]\\])*)\]|\*+|\\?./gsu;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;

const codeOf = (character: string): number => character.codePointAt(0) ?? 0;
const literal = (character: string): string => `\\u{${codeOf(character).toString(16)}}`;

function memberSource(_whole: string, name: string | undefined, from = "", to = from): string {
  if (name) return NAMED_CLASSES[name] ?? "";
  return codeOf(from) <= codeOf(to) ? `${literal(from)}-${literal(to)}` : "";
}

function tokenSource(token: string, negation: string | undefined, members: string | undefined): string {
  if (members) return `[${negation ? "^" : ""}${members.replace(MEMBER, memberSource)}]`;
  if (token.startsWith("*")) return ".*";
  return token === "?" ? "." : literal(token.replace(/^\\(?=.)/s, ""));
}

/** A shell's `case`, for text that is no path: `*` also matches `/`, and braces and parentheses are literal. */
export const matchesShellGlob = (text: string, glob: string): boolean =>
  new RegExp(`^${glob.replace(TOKEN, tokenSource)}$`, "su").test(text);
