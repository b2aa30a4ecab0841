import { matchAt } from "../text/text.ts";
import { ASSIGNS, either, PAIRED, REACH, type Site } from "./binding.ts";
import { isSecretInList, isSecretUnder } from "./names.ts";
import { possibleSecret, type Secret } from "./secret.ts";
import { looksRandom } from "./values.ts";

/** A string, and the code between it and the name or string before it. */
type Literal = Readonly<{ lead: string; quote: string; start: number; value: string; end: number }>;

const MOST_LITERALS = 6;

const QUOTE = /(?:\b(?:[bru]|br|rb|L|N)|@|\\)?("""|'''|["'`])/g;
const BODIES: Readonly<Record<string, RegExp>> = {
  '"': /(?:[^"\\\n]|\\.){0,8000}(?=")/y,
  '\\"': /[^"\\\n]{0,8000}(?=\\")/y,
  "'": /(?:[^'\\\n]|\\.|''(?=\w)){0,8000}(?=')/y,
  "`": /[^`]{0,8000}(?=`)/y,
  '"""': /[^"]{0,8000}(?=""")/y,
  "'''": /[^']{0,8000}(?=''')/y,
};

/** Quotes in the first `skip` characters belong to the name, and open no string. */
function literalAfter(text: string, from: number, skip = 0): Literal | undefined {
  const near = text.slice(from, from + REACH);
  const opening = matchAt(QUOTE, near, skip);
  if (!opening) return undefined;
  const quote = opening[0] === '\\"' ? opening[0] : (opening[1] ?? "");
  const start = from + opening.index + opening[0].length;
  const value = BODIES[quote] && matchAt(BODIES[quote], text, start)?.[0];
  if (value === undefined) return undefined;
  return { lead: near.slice(0, opening.index), quote, start, value, end: start + value.length + quote.length };
}

const BINDER = new RegExp(either(PAIRED, ASSIGNS), "y");

function firstLiteral({ text, name, before }: Site): Literal | undefined {
  const near = text.slice(name.end, name.end + REACH);
  const closingQuote = /["'`][\w.:/#-]*$/.test(before) ? /^\\?["'`]/.exec(near) : null;
  return literalAfter(text, name.end, (matchAt(BINDER, near, 0) ?? closingQuote)?.[0].length);
}

const CONVERTS = String.raw`(?:new )?(?:\[\]byte|Buffer\.from|String(?:::from)?|Secret\w*(?:::new)?|Field|bytes|str|Some|[\w.]*(?:[Ee]ncode|GetBytes|\.String))\(`;
const BINDS = new RegExp(String.raw`^${either(ASSIGNS, PAIRED)}(?: ?(?://|#).*\r?\n)?[\s\\(]*(?:${CONVERTS}\s*)?$`);
const FALLS_BACK =
  /(?:\|\||\?\?|\?:|\bor|\belse|\b(?:env)?[dD]efault\w*\s?[=:(]|["\x27]\)\.(?:fill|type|send_?[kK]eys)\(|\b(?:unwrap_or\w*|[oO]rElse\w*|getOrElse|Or)\((?:\|_?\|)?|["']\) \{|[:=] [\w.!]+ \?(?: [\w.]+ :)?)\s*$/;
/** A word or a quote follows the name, as in `pass "a" or "b"`. */
const IN_SENTENCE = /^ (?:$|(?!or\b|string\b|if\b)[a-zA-Z])/;
const NEXT_ARGUMENT = /^["']?,\s*$/;
const JOINS = /^(?: ?[+.]\s*|[ \\]*\r?\n\s*(?:[+.] ?)?)$/;
/** The statement is over, or another name has begun. */
const ENDS = /;|[^\s=:(,|?+\\{[] ?\r?\n(?!\s*(?:\|\||\?\?|\.|\?:|or\b|\)))|,\s*(?!default|type=|required=)[\w$]+ ?[:=]/;

/** A call whose first argument names a setting, and whose second is its value or default. */
const TAKES_PAIR =
  /(?:env|get|fetch|set|put|define|config|propert|header|option|default|add|append|param|string|fill|type)\w*(?:<\w+>)?\(\s*(?:&[\w.]+, )?["':][\w.#]*$/i;
const ONLY_READS = /^(?:get|read|load|fetch|find|has|is|ask|prompt|require|delete|remove|use|on|handle|parse|render)/i;

const LONGEST_IMPORTS = 4000;

/** In Go's block of imports, `ghAuth "github.com/cli/auth"` names a package. */
const isAmongImports = ({ text, name }: Site): boolean =>
  /(?:^|\n)import \([^()]*$/.test(text.slice(Math.max(0, name.start - LONGEST_IMPORTS), name.start));

const OPENS_LIST = new RegExp(String.raw`^${ASSIGNS}\s*(?:[[({]|(?:listOf|List\.of|array)\(|vec!\[|\[\]string\{)\s*$`);

/** Whether the first string after a name is its value. */
function isGivenFirst(site: Site, { lead, value }: Literal): boolean {
  const { name, before, syntax } = site;
  const isFlag = name.text.startsWith("-");
  if (NEXT_ARGUMENT.test(lead)) return TAKES_PAIR.test(before) || (isFlag && !/^-|\s/.test(value));
  if (/^(?:\(\s*|\.[eE]quals\()$/.test(lead)) return !ONLY_READS.test(name.text);
  if (/^[ \t]+$/.test(lead)) {
    const startsStatement = /(?:(?:^|\n)[ \t]*(?:#define )?|\{ ?:?)$/.test(before);
    return isFlag || syntax === "settings" || (startsStatement && !isAmongImports(site));
  }
  // In `isShown ? "password" : "text"` the colon assigns nothing.
  return (BINDS.test(lead) && !/\? ["']$/.test(before)) || (FALLS_BACK.test(lead) && !IN_SENTENCE.test(lead));
}

/** Whether a later string is the rest of the value, or its default, as in `password = env("PG", "…")`. */
function isGivenLater(first: Literal, { lead }: Literal, followsSecret: boolean): boolean {
  if (followsSecret && JOINS.test(lead)) return true;
  if (IN_SENTENCE.test(first.lead)) return false;
  const readsVariable = /(?:env\w*(?:\.get|\.fetch|::var)?|config|getProperty)[([]\s*$/i.test(first.lead);
  return FALLS_BACK.test(lead) || (readsVariable && NEXT_ARGUMENT.test(lead));
}

/** A string before a colon is a key. */
const isListItem = (text: string, first: Literal, literal: Literal): boolean =>
  OPENS_LIST.test(first.lead) && (literal === first || /^,\s*$/.test(literal.lead)) && text[literal.end] !== ":";

/** A docstring, the next key, or the code between two strings, as in `"password: " + x + "."`. */
function isNoValue(text: string, { lead, quote, value, end }: Literal): boolean {
  if (/:\s*\n/.test(lead) && !/value|default/i.test(lead) && (quote.length === 3 || text[end] === ":")) return true;
  return /^(?:[ \t]|[,;)\]}](?:\s|$|[,;).])|[+.,].*[+.,(]$)/.test(value) || (quote === "`" && /^\r?\n/.test(value));
}

/** The strings of the statement that follows a name. Those that it is not plainly given must look random. */
export function quotedValues(site: Site): Secret[] {
  const { text, name } = site;
  const first = firstLiteral(site);
  const found: Secret[] = [];
  let literal = first;
  let isSecret = false;
  for (let count = 0; first && literal && count < MOST_LITERALS; count++) {
    const { lead, start, value, end } = literal;
    const goesOn = BINDS.test(lead) || (isSecret && JOINS.test(lead)) || !ENDS.test(lead);
    if (!goesOn || isNoValue(text, literal)) break;
    const isGiven: boolean = count === 0 ? isGivenFirst(site, literal) : isGivenLater(first, literal, isSecret);
    isSecret = isGiven ? isSecretUnder(name, value.trim()) : name.kind !== "hint" && looksRandom(value);
    isSecret ||= isListItem(text, first, literal) && isSecretInList(name, value);
    if (isSecret) found.push(possibleSecret(start, value));
    literal = literalAfter(text, end);
  }
  return found;
}
