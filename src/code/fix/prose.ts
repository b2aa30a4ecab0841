import { type CodeLine, isDocument, isMarkup, notAmong, type Replacement, withCode, wordsOf } from "./code-lines.ts";

/** Words that stand side by side in the code of common languages. */
const KEYWORDS = new Set(
  `abstract and as assert async auto await bool boolean break byte case catch chan char class const constexpr continue
  data def default defer del do done double elif else elsif end enum esac except export extends extern false fi final
  finally float fn for from fun func function go if impl implements import in inline is instanceof int interface internal
  lambda let local long map mut namespace new next nil none not null object of open or out override package pass private
  protected pub public raise range readonly record ref retry return sealed self short signed static string struct super
  suspend switch synchronized then this throw throws true try type typedef typeof unless unsigned until using val var
  virtual void volatile when where while yield`.split(/\s+/),
);

/** A shell or a Dockerfile takes any words after these. */
const COMMAND =
  /^@?(echo|printf|exit|exec|set -\w+|trap|wait|shift|unset|source|sudo|cd|rm|cp|mv|mkdir|chmod|chown|git|npm|npx|yarn|pnpm|pip3?|apt|apt-get|apk|docker|kubectl|systemctl|cargo|RUN|CMD|COPY|ENV|ARG|USER|FROM)\b/;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]{2}|[。、，]/u;
const WORD_RUN = /(?<![\w$@.-])[\p{L}'’]+(?:,? [\p{L}'’]+(?![\w-]))+/gu;
/** `key:`, `key =`, a list item or a section. */
const ENTRY = /^(export )?[\w"./-]+ *[:=]|^[-[]/;

const SQL_KEYWORD =
  /^(select|join|left|right|inner|outer|on|by|order|group|having|limit|insert|into|values|update|set|delete|table|create|alter|drop|column|index|primary|key|references|exists|distinct|between|like|asc|desc)$/i;

/**
 * Whether the fix talks about a change instead of making it. It knows no human language: prose is a row of words that
 * neither the file nor a programming language has.
 */
export function isProse({ path, above, removed, added, below }: Replacement): boolean {
  const quoted = withCode(removed).map(bareCode);
  const isData = /\.(ya?ml|toml|ini|cfg|properties|env)$/i.test(path);
  if (isData && quoted.length > 0 && quoted.every((code) => ENTRY.test(code)))
    return !ENTRY.test(withCode(added)[0]?.code ?? "-");
  // Where the quote is itself text, such as that between two tags, only its likeness to the fix can tell.
  const isText = (code: string): boolean => OTHER_SCRIPT.test(code) || /^[\p{L}\s.,!?'’]+$/u.test(code);
  const holdsText = isMarkup(path) || isData || /\.[jt]sx$/i.test(path);
  if (isDocument(path) || (holdsText && quoted.length > 0 && quoted.every(isText)))
    return !keepsSomeWords(removed, added);

  const vocabulary = new Set([...above, ...removed, ...below].flatMap(({ code }) => wordsOf(code)));
  const isKnown = (word: string): boolean =>
    vocabulary.has(word) || KEYWORDS.has(word.toLowerCase()) || (/\.sql$/i.test(path) && SQL_KEYWORD.test(word));
  const hadOtherScript = quoted.some((code) => OTHER_SCRIPT.test(code));
  return withCode(notAmong(added, removed))
    .map(bareCode)
    .some((code) => {
      if (isData && ENTRY.test(code)) return false;
      if (OTHER_SCRIPT.test(code) && !hadOtherScript) return true;
      if (COMMAND.test(code)) return false;
      return (added.length === 1 && isRemark(code, isKnown)) || isSentence(code, isKnown);
    });
}

/** A few words and nothing else, such as "Remove" or "N/A". */
function isRemark(code: string, isKnown: (word: string) => boolean): boolean {
  const [first] = wordsOf(code);
  const isOnlyWords = /^[\p{L}\s.,!:/'’()[\]]+$/u.test(code) && !/\p{L}[.([]\S|[,(]$/u.test(code);
  return isOnlyWords && first !== undefined && !isKnown(first) && !/^[A-Z]+ .*[a-z]/.test(code);
}

function isSentence(code: string, isKnown: (word: string) => boolean): boolean {
  const hasOpening = /^\p{Lu}\p{Ll}+ [\p{Ll}`"]/u.test(code) && !isKnown(wordsOf(code)[0] ?? "");
  // "Replace with `code`".
  if (hasOpening && /^[\p{L} ]+ (`|"" \p{L})/u.test(code)) return true;
  return [...code.matchAll(WORD_RUN)].some(({ 0: run, index }) => {
    // A list has commas between its words, and a name has capitals within.
    const length = run.split(/(?<!,) /).length;
    const unknown = new Set(wordsOf(run).filter((word) => !isKnown(word) && !/.\p{Lu}/u.test(word))).size;
    const hasFrame = (hasOpening && index === 0) || code.endsWith(".");
    return (length >= 4 && unknown >= 3) || (length >= 3 && unknown >= 2 && hasFrame);
  });
}

/** Without the text between two tags, which is anyone's language. */
const bareCode = ({ code }: CodeLine): string => code.replace(/>[^<>]+<\//g, "></");

/** A mended sentence keeps much of the old one. Advice on how to mend it does not. */
function keepsSomeWords(removed: readonly CodeLine[], added: readonly CodeLine[]): boolean {
  // Short pieces of words, so that a mended typo still counts, as does a script without spaces.
  const unitsOf = (lines: readonly CodeLine[]): string[] =>
    lines.flatMap(
      ({ text }) =>
        text.toLowerCase().match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}]{1,4}/gu) ?? [],
    );
  const [before, after] = [unitsOf(removed), new Set(unitsOf(added))];
  const isExcerpt = notAmong(added, removed).length === 0;
  return isExcerpt || before.length < 3 || before.filter((unit) => after.has(unit)).length >= before.length / 2;
}
