import { remember } from "../collections.ts";
import { isEncodedLogin, isNoIdentifier, isReference, looksRandom, wordsOf } from "./values.ts";

/**
 * How much a name says about its value. Any text is a secret under a `password` name, a long one under a `token` name,
 * which parsers use too, and only a random one under a `hint` such as `cacheKey` or `passwordLabel`.
 */
export type NameKind = "password" | "token" | "hint";

export type Name = Readonly<{ text: string; start: number; end: number; kind: NameKind }>;

const KEYWORD = /pass|pw|secret|token|key|auth|cred|salt|pepper|cookie|sig|psk|bearer|mnemonic|webhook|dsn/gi;
const NAME_CHARACTER = /[\w-]/;
const LONGEST_NAME = 80;

/** Words after which a name still means the secret itself. */
const SUFFIX =
  /(?: (?:\d+|v|base|b|hex|value|val|str|string|text|data|bytes|plain|raw|hash|old|new|default|confirm(?:ation)?|prod(?:uction)?|dev|test|staging|live|local))+$/;
const PASSWORD = new RegExp(
  `(?:${[
    "pass ?(?:word|wd|phrase|code)|secret|mnemonic|(?:^| )(?:pwd|pw|psk|pepper|credentials?)",
    "(?:^|(?:^| )(?:db|database|user|admin|root|auth|login|smtp|e?mail|ftp|ssh|ldap|proxy|redis|mysql|pg|sql|postgres|mongo|rabbitmq|default|store|key|wifi|master|require) ?)pass",
    "(?:api|access|account|secret|private|priv|auth|encryption|encrypt|crypto|signing|master|app|application|client|consumer|licen[cs]e|subscription|shared|service|admin|jwt|hmac|aes|session|webhook|deploy) ?key",
    "(?:api|access|auth|refresh|bearer|bot|session|secret|private|admin|service|security|github|gitlab|slack|npm|vault) ?token",
    "masterauth",
  ].join("|")})$`,
);
const TOKEN = /token$|(?:^| )(?:auth|authorization|salt|creds|passwords|secrets|api ?keys)$/;
const HINT =
  /(?:^| )(?:pass(?:word|wd)?|secret|token|(?:api)?keys?|auth|credentials?|cookie|sig|signature|bearer|webhook|dsn)(?: |$)/;

function kindOf(name: string): NameKind | undefined {
  const words = wordsOf(name).join(" ").toLowerCase();
  const stem = words.replace(SUFFIX, "");
  // `SMTP_PASS` and `CI_TOKEN` are variables of the environment, while `renderPass` and `nextToken` are code.
  if (PASSWORD.test(stem) || /^(?:[A-Z\d_]+_PASS|[A-Z\d_]*TOKEN)$/.test(name)) return "password";
  if (TOKEN.test(stem)) return "token";
  return HINT.test(words) ? "hint" : undefined;
}

export function* findNames(text: string): Generator<Name> {
  const kinds = new Map<string, NameKind | undefined>();
  let end = 0;
  for (const { index } of text.matchAll(KEYWORD)) {
    if (index < end) continue;
    let start = index;
    while (start > end && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    for (end = index; NAME_CHARACTER.test(text.charAt(end)); ) end++;
    if (end - start > LONGEST_NAME) continue;
    const name = text.slice(start, end);
    const kind = remember(kinds, name, () => kindOf(name));
    if (kind) yield { text: name, start, end, kind };
  }
}

const KEYWORD_OF_A_LANGUAGE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|str|string|text|number|int|bool|boolean|object|function|any|required|optional|hidden|include|omit|same-origin|inherit|read|write|enabled|disabled|bearer|basic|utf-?8|latin-?1|ascii|base64|hex)[!?]?$/i;
const MESSAGE = /\b(?:must|should|required|invalid|incorrect|wrong|missing|please|enter|cannot|forgot)\b/i;
const SENTENCE = /^\p{Lu}\p{Ll}* .*(?:[.?:]\s*$|\b(?:[Pp]assword|[Tt]oken|[Kk]ey)s?\b)/u;

/** A type, a form's label, a message, or the name once more, as in `RESET_PASSWORD = "auth/RESET_PASSWORD"`. */
function describesName(value: string, name: string): boolean {
  const isMessage = /[a-z]/.test(name) && ((value.includes(" ") && MESSAGE.test(value)) || SENTENCE.test(value));
  if (isMessage || KEYWORD_OF_A_LANGUAGE.test(value)) return true;
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_.:-]/g, "");
  const isVariable = /^[A-Z]+(?:_[A-Z]+)*_(?:PASSWORD|SECRET|TOKEN|KEY)$/.test(value);
  return isVariable || letters(name).endsWith(letters(value.replace(/^[\w@-]+\/|^X-/i, "")));
}

/** Whether a literal value is to be masked under this name. */
export function isSecretUnder({ text, kind }: Pick<Name, "text" | "kind">, value: string): boolean {
  const start = value.slice(0, 200);
  if (start.length < 4 || !/[\p{L}\d]/u.test(start) || isReference(start)) return false;
  if (looksRandom(start) || isEncodedLogin(start)) return true;
  if (kind === "hint") return start.length >= 12 && isNoIdentifier(start) && !/[_/.:-].*[_/.:-]/.test(start);
  if (describesName(start, text)) return false;
  return kind === "password" || (!/\s/.test(start) && start.length >= (/\d/.test(start) ? 8 : 16));
}

const RULE_OR_FIELD =
  /^(?:(?:nullable|sometimes|confirmed|present|filled|bail|numeric|integer|alpha_\w+|current_password|email|login|user(?:name)?|password)$|(?:min|max|size|between|digits):[\d,]+$|regex:\/|(?:same|different|in|not_in|unique|exists|required_\w+):[a-z_.,]+\d?$)/;

/** A list may also hold the rules of a form's field, or its names: `["required", "min:12"]`. */
export const isSecretInList = (name: Pick<Name, "text" | "kind">, item: string): boolean =>
  isSecretUnder(name, item) && !RULE_OR_FIELD.test(item);
