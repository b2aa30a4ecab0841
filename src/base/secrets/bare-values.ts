import { matchAt } from "../text/text.ts";
import { ASSIGNS, either, PAIRED, type Part, partsOf, REACH, type Site } from "./binding.ts";
import { isSecretInList, isSecretUnder } from "./names.ts";
import { possibleSecret, type Secret } from "./secret.ts";
import { isNoIdentifier, looksRandom } from "./values.ts";
import { blockBelow } from "./yaml.ts";

/** A way to give a name a value without quotes: what leads from the name to the value, and how to read that. */
type Form = readonly [lead: RegExp, read: (site: Site, start: number, lead: string) => Part[]];

const LONGEST_WORD = 400;
const WORD = new RegExp(String.raw`[^\s"'\x60]{1,${LONGEST_WORD}}`, "y");
const REST_OF_WORD = /[^\s"'`]*/y;
const REST_OF_LINE = /\S.{0,4000}?(?=[ \t]#| ?\\?$)/my;
const END_OF_LINE = /[ \t]{0,40}(?:$|#)/my;
const TO_BRACE = /[^{}\n?+][^{}\n]{0,400}(?=\})/y;
const TO_TAG = /[^<\s][^<\n]{0,4000}?(?=\s{0,80}(?:\]\]>)?<\/)/y;
const NEXT_LINE = /(?:\\\r?\n[ \t]*|\r?\n[ \t]+)(?=[^\s:"'#-][^\s:]*$)/my;
const BLOCK_SCALAR = /[|>][+\d-]{0,2}[ \t]*\r?\n/y;
const HEREDOC = /<<[<~-]?["']?(\w+)["']?\r?\n([\s\S]{1,8000}?)\n[ \t]*\1\b/dy;

/** Lua's, Ruby's and Rust's strings without escapes. */
const RAW_STRING = /(?:\[=*\[(?!["'[])|%[qQ][({]|r#+")(.{4,400}?)(?:\]=*\]|[)}]$|"#)/dmy;
const YAML_LIST = /(?:\r?\n[ \t]{0,40}- .*){1,200}|\[[^\]\n]{1,2000}\]/y;
const LIST_ITEM = /(?:^[ \t]*- |[[,] ?)["']?([^\s"',[\]]+)["']?(?=[,\]]|[ \t]*(?:$|#))/dgm;

/** Directives of nginx, Apache and HAProxy that set a header or a variable. */
const SETS_NAME = /\b(?:\w+_(?:header|param)|(?:set|add)-header|set|SetEnv)[ \t]+\$?$/;
const STARTS_LINE = /(?:^|\n)[ \t]*(?:[#-] ?|export |ENV |ARG )?["']?[\w./:@]*$/;
const UPPER_CASE = /^[A-Z\d_]+$/;

/** A call, an index, a member of `env`, `self` and the like, or a YAML tag or alias. */
const EXPRESSION =
  /^(?:[a-zA-Z_$.:@?>-]+\d{0,3}(?:\[|\((?:$|[\w$]*[),.]))|(?:process|os|env|self|this|config|settings|var|local|secrets|data|req|args|options|params)\.\w|[[{]|\(\D*$|[*&][a-z_-]+$|![A-Z][A-Za-z]+$|!(?:vault|secret|env\w*)$|(?:await|new|function|async)$)/;

const valueAt = (pattern: RegExp, text: string, start: number): Part[] =>
  [...(matchAt(pattern, text, start) ?? [])].map((found) => ({ start, text: found }));

function wordAt(text: string, start: number): string {
  const word = matchAt(WORD, text, start)?.[0] ?? "";
  if (word.length === LONGEST_WORD && looksRandom(word)) return matchAt(REST_OF_WORD, text, start)?.[0] ?? word;
  return EXPRESSION.test(word) ? "" : word;
}

const withoutPunctuation = (word: string): string => word.replace(/(?:\\n.*|[,;)\]}.]{1,4})$/, "");

/** A class in its module, whose digits only look random: `ed25519.Ed25519PrivateKey`. */
const CLASS_NAME = /^[a-z]+\d*\.[A-Z][a-z]*\d*(?:[A-Z][a-z]{2,}){2,}$/;

/** No variable is called this, so it is a value even in code. */
const isOdd = (value: string): boolean =>
  value.length >= 8 && isNoIdentifier(value) && !/[([]/.test(value) && !CLASS_NAME.test(value);

/** `${DB_PASSWORD:-x}` in a shell, and `${db.password:x}` in Spring. */
const readDefault = ({ text, before }: Site, start: number): Part[] =>
  /\$\{[\w.]*$/.test(before) ? valueAt(TO_BRACE, text, start) : [];

const readElement = ({ text, before }: Site, start: number): Part[] =>
  /(?:<[\w:.]*|(?:name|key)="[\w.:]*|>[\w.]*)$/.test(before) ? valueAt(TO_TAG, text, start) : [];

/** `--password x`, or a directive such as Docker's `ENV` and Redis' `requirepass`. */
function readAfterSpace({ text, name, before, syntax }: Site, start: number): Part[] {
  const word = wordAt(text, start);
  const value = withoutPunctuation(word);
  const isFlag = name.text.startsWith("--") && !/-(?:no|with|show|ask|use|reset)-/.test(name.text);
  const isDirective =
    syntax === "settings" &&
    matchAt(END_OF_LINE, text, start + word.length) !== null &&
    ((STARTS_LINE.test(before) && !/# ?$/.test(before)) || /\blogin \S+ $/.test(before) || SETS_NAME.test(before));
  const isGiven = isDirective || (isFlag && syntax !== "code" && !/^[-<>|&]/.test(value));
  if (value.startsWith("--")) return [];
  return isGiven || (isOdd(value) && !/=./.test(value.slice(0, -1))) ? [{ start, text: value }] : [];
}

/** Whether a word that is assigned in the middle of a line, or outside a file of settings, is no variable. */
function isLiteral({ text, name, before, syntax }: Site, start: number, word: string, lead: string): boolean {
  if (syntax === "settings") return lead === "=" || /[{,"'] ?$/.test(before);
  if (syntax === "prose")
    return lead === "=" || (matchAt(END_OF_LINE, text, start + word.length) !== null && !/[,;]$/.test(word));
  if (lead !== "=") return false;
  // In code, only a string holds `DB_PASSWORD=x` or `Password=x;`.
  const isVariable = /[,)]$|^[A-Za-z_.]*(?:pass|secret|token|key)[a-z_]*$/i.test(word);
  return /["']$/.test(before) || (!isVariable && (name.text.startsWith("--") || UPPER_CASE.test(name.text)));
}

/** The items of a list in YAML. Under Compose's `secrets`, those in plain words name a secret. */
function readList({ text, name, syntax }: Site, start: number): Part[] {
  const list = syntax === "code" ? "" : (matchAt(YAML_LIST, text, start)?.[0] ?? "");
  const isName = (item: string): boolean => name.text === "secrets" && /^[a-z]+\d?(?:[_.-][a-z]+\d?)+$/i.test(item);
  return partsOf({ start, text: list }, LIST_ITEM).filter(({ text }) => !isName(text) && isSecretInList(name, text));
}

/** A here-document, a raw string, or a block of YAML. */
function readBlock({ text, name }: Site, start: number): Part[] {
  if (name.kind === "hint") return [];
  const raw = matchAt(RAW_STRING, text, start);
  if (raw) return [{ start: raw.indices?.[1]?.[0] ?? start, text: raw[1] ?? "" }];
  const heredoc = matchAt(HEREDOC, text, start);
  if (heredoc) return [{ start: heredoc.indices?.[2]?.[0] ?? start, text: heredoc[2] ?? "" }];
  return matchAt(BLOCK_SCALAR, text, start) ? blockBelow(text, start) : [];
}

/** In a file of settings a value may hold spaces. In a shell, a command or another variable may follow it. */
function restOfLine({ text, name }: Site, start: number, lead: string): string | undefined {
  if (lead === "=" && UPPER_CASE.test(name.text)) return undefined;
  return matchAt(REST_OF_LINE, text, start)?.[0].replace(/ \}$/, "").trimEnd();
}

function readAssigned(site: Site, from: number, lead: string): Part[] {
  const { text, before, syntax } = site;
  const start = from + (syntax === "code" ? 0 : (matchAt(NEXT_LINE, text, from)?.[0].length ?? 0));
  const word = wordAt(text, start);
  if (word === "" || /\$\{[\w.]*$/.test(before)) return [];
  const hasLine = STARTS_LINE.test(before) || /(?:[Vv]alue|[Dd]efault): /.test(lead);
  if (syntax === "settings" && hasLine && !/[,;]$/.test(word))
    return [{ start, text: restOfLine(site, start, lead) ?? word }];
  // A connection string or a query.
  if (lead === "=" && /[;?&] ?$/.test(before)) return [{ start, text: word.replace(/[;&)\\].*/, "") }];
  const value = withoutPunctuation(word);
  return isOdd(value) || isLiteral(site, start, word, lead) ? [{ start, text: value }] : [];
}

const BINDS = new RegExp(String.raw`^${either(PAIRED, ASSIGNS)}[ \t]*(?:(?:&\w+|!!\w+) )?`);

const FORMS: readonly Form[] = [
  [/^(?::?[-=]|:)/, readDefault],
  [/^["']?[:=] ?["']?\$\{\w+:?-/, ({ text }, start) => valueAt(TO_BRACE, text, start)],
  [/^(?:(?:"(?: \w+="[^"\n]*")*)?>|<\/(?:key|name)>\s*<(?:string|value)>)\s*(?:<!\[CDATA\[)?/, readElement],
  [BINDS, readBlock],
  [BINDS, readList],
  [BINDS, readAssigned],
  [/^[ \t]+(?:is:? )?(?![=:\s])/, readAfterSpace],
];

/** The value without quotes that follows a name. A YAML block has one for each line. */
export function bareValues(site: Site): Secret[] {
  const { text, name } = site;
  const near = text.slice(name.end, name.end + REACH);
  for (const [pattern, read] of FORMS) {
    const lead = pattern.exec(near)?.[0];
    const values = lead ? read(site, name.end + lead.length, lead) : [];
    if (values.length === 0) continue;
    return values
      .filter((value) => isSecretUnder(name, value.text))
      .map((value) => possibleSecret(value.start, value.text));
  }
  return [];
}
