import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import picomatch from "picomatch";
import type { HereDoc, Word, WordPart } from "unbash";
import { quietly } from "../../../base/errors.ts";
import { isKnown, type ShellState, UNKNOWN } from "./shell-state.ts";

/** `printed` holds the output of the command substitutions, which were followed beforehand. */
export type Scope = Readonly<{ state: ShellState; printed: ReadonlyMap<WordPart, string> }>;

/** A word in the making. `pattern` is its text with the quoted wildcards escaped. */
type Field = Readonly<{ text: string; pattern: string; isGlob?: boolean; isQuoted?: boolean }>;
const BREAK = "break";
type Piece = Field | typeof BREAK;

const MAX_BRACE_WORDS = 200;

const literal = (text: string): Field => ({ text, pattern: text.replace(/[\\*?[\]]/g, "\\$&"), isQuoted: true });
const unquoted = (text: string): Field => ({ text, pattern: text, isGlob: /[*?[]/.test(text) });

/** The arguments that a word becomes: after braces, variables, splitting and wildcards. */
export function expandWord(word: Word, scope: Scope): string[] {
  let variants: Piece[][] = [[]];
  for (const part of partsOf(word, scope)) {
    const choices = choicesOf(part, scope);
    variants = variants.flatMap((pieces) => choices.map((choice) => [...pieces, ...choice]));
    if (variants.length > MAX_BRACE_WORDS) return [UNKNOWN];
  }
  return variants.flatMap(joinPieces).flatMap((field) => (field.isGlob ? matchFiles(field, scope.state) : field.text));
}

/** A word where the shell does not split, as on the right of an assignment. */
export const expandText = (word: Word, scope: Scope): string => textOfAll(partsOf(word, scope), scope);

export function expandHereDoc({ body, operator }: HereDoc, scope: Scope): string {
  const text = body.parts ? textOfAll(body.parts, scope) : body.text;
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

function partsOf(word: Word, { state }: Scope): WordPart[] {
  const { text, value, pos, end } = word;
  const [first, ...rest] = word.parts ?? [{ type: "Literal", text, value, pos, end }];
  if (first?.type !== "Literal" || !first.text.startsWith("~")) return first ? [first, ...rest] : [];
  const home = /^~(\/|$)/.test(first.text) ? state.variables.HOME : undefined;
  return [{ type: "Literal", text, pos, end, value: (home ?? UNKNOWN) + first.value.slice(1) }, ...rest];
}

const textOfAll = (parts: readonly WordPart[], scope: Scope): string =>
  parts.map((part) => textOf(part, scope)).join("");

function textOf(part: WordPart, scope: Scope): string {
  // The agent's shell may have variables that the hook lacks, so a missing one is not empty.
  const variable = (name: string): string =>
    name === "PWD" ? scope.state.cwd : (scope.state.variables[name] ?? UNKNOWN);
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
    case "Glob":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return textOfAll(part.parts, scope);
    case "SimpleExpansion":
      return variable(part.text.slice(1));
    case "ParameterExpansion":
      return part.operation || part.prefix || part.index ? UNKNOWN : variable(part.parameter);
    case "CommandExpansion":
      return scope.printed.get(part)?.replace(/\n+$/, "") ?? UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function choicesOf(part: WordPart, scope: Scope): Piece[][] {
  if (part.type === "BraceExpansion" && /^\{[^{}$`'"\\]*,[^{}$`'"\\]*\}$/.test(part.text)) {
    return part.text
      .slice(1, -1)
      .split(",")
      .map((choice) => [unquoted(choice)]);
  }
  const text = textOf(part, scope);
  if (part.type === "Glob") return [[unquoted(text)]];
  if (!part.type.endsWith("Expansion")) return [[literal(text)]];
  return [
    text
      .split(/[ \t\n]+/)
      .flatMap((piece): Piece[] => [BREAK, unquoted(piece)])
      .slice(1),
  ];
}

function joinPieces(pieces: readonly Piece[]): Field[] {
  const groups: Field[][] = [[]];
  for (const piece of pieces) {
    if (piece === BREAK) groups.push([]);
    else groups.at(-1)?.push(piece);
  }
  return groups
    .filter((group) => group.some((field) => field.text || field.isQuoted))
    .map((group) => ({
      text: group.map((field) => field.text).join(""),
      pattern: group.map((field) => field.pattern).join(""),
      isGlob: group.some((field) => field.isGlob),
    }));
}

/** As in bash, a pattern that matches nothing stays as it is. */
function matchFiles({ text, pattern }: Field, state: ShellState): string[] {
  const filesMoved = [...state.stagings.values()].some(({ displaced }) => displaced.size > 0);
  // Shells disagree about `**`.
  if (!isKnown(text + state.cwd) || pattern.includes("**") || filesMoved) return [UNKNOWN];
  const names = text.split("/");
  let paths = [""];
  for (const [depth, segment] of pattern.split("/").entries()) {
    const slash = depth < names.length - 1 ? "/" : "";
    const matching = (path: string): string[] =>
      /(?<!\\)[*?[]/.test(segment) ? namesIn(resolve(state.cwd, path), segment) : [names[depth] ?? ""];
    paths = paths.flatMap((path) => matching(path).map((name) => path + name + slash));
  }
  const found = paths.filter((path) => existsSync(resolve(state.cwd, path) + (path.endsWith("/") ? "/" : "")));
  return found.length > 0 ? found : [text];
}

function namesIn(folder: string, segment: string): string[] {
  const escaped = segment.replace(/[(){}|+@]/g, "\\$&");
  const pattern = picomatch.makeRe(escaped, { posix: true, nonegate: true, literalBrackets: false });
  // In what is no folder, or not ours to read, the shell finds nothing either.
  const names = quietly(() => readdirSync(folder)) ?? [];
  return names.filter((name) => pattern.test(name) && (name[0] !== "." || segment[0] === "."));
}
