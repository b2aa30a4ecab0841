// What a value is, as far as its own characters can tell.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/** The words and numbers of a name, in camel case or any other. */
export const wordsOf = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

const isWord = (word: string): boolean =>
  /^[a-z]{3,14}$/i.test(word) && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word);

/** `base64Token` and `sha256.hash_v2` are names; a key has digits or signs between its letters. */
export const isNoIdentifier = (value: string): boolean =>
  /\d/.test(value) &&
  /[a-z]/i.test(value) &&
  !/[\s{}<>]|:\/\/|^[./$]/.test(value) &&
  (/\d[a-z].*\d[a-z]|[a-z\d][!@#%^*]/i.test(value.slice(0, 200)) || looksRandom(value));

/** Long, and for the most part not made of words: a key, a token or a hash. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/=.~:-]{16,}$/.test(value)) return false;
  const start = value.slice(0, 200);
  const words = wordsOf(start);
  if (/^[\da-f-]+$/i.test(start)) return /\d/.test(start) && /[a-f]/i.test(start);
  const others = words.filter((word) => !isWord(word));
  const separators = start.replace(/[^_/.:-]/g, "").length;
  return others.join("").length > 0.5 * start.length && separators < start.length / 6 && /[a-z]/i.test(start);
}

/** `user:password` in Base64, as npm, Docker and HTTP's basic scheme write it. */
export const isEncodedLogin = (value: string): boolean =>
  /^[a-zA-Z\d+/]{8,}={0,2}$/.test(value) &&
  /^[\w.@-]+:[ -~]{3,}$/.test(Buffer.from(value, "base64").toString("latin1"));

const TEMPLATE = new RegExp(
  anyOf(String.raw`
    [$#]\{ \{\{ \{% <% \$\( \\\( ^\{[\w.\[\]'"()]*\}$ ^<[^<>]*>$ ^\[[\w\s-]*\]$ ^%\w+%$ ^%\(\w+\) ^%[sdvq]$ ^@[\w.]+@$ ^__\w+__$
    ^\\?\$+(?:env:)?(?:[A-Z_][A-Z\d_]*|[a-zA-Z_]*(?:_|[pP]ass|[pP]w|[sS]ecret|[tT]oken|[kK]ey)[a-zA-Z_]*\d?|[a-z]{1,5}|\d)$`),
);
const STORED_ELSEWHERE =
  /^(?:(?:\.{1,2}|~|\$\w+)\/|\/[a-z._-]+\/|[A-Z]:\\|ENC[[(]|(?:op|vault|encrypted|arn|env|file|classpath|secret):|https?:\/\/)|^[\w./-]+\.(?:pem|key|crt|json|ya?ml|txt|p12|jks|html?|[jt]sx?)$/;

/** A variable, a template, a path or a secret store's address: it says where the secret is, and is none. */
export const isReference = (value: string): boolean => TEMPLATE.test(value) || STORED_ELSEWHERE.test(value);

/** Such words are too long, or stand too far apart from the rest, to be part of a random value by chance. */
const SAYS_PLACEHOLDER = new RegExp(
  anyOf(String.raw`
    example placeholder redacted change[_-]?(?:me|this|it) replace[_-]?(?:me|this|with) do[_-]?not[_-]?use not[_-]?a?[_-]?real
    your[_-] x{8} 0{8} \*{3} \.{3} … ^x{3,}$ (?:^|[_-])(?:dummy|sample|insert)(?:$|[_-]) [_-]here$`),
  "i",
);

/** Keys that their makers print in their documentation. */
const DOCUMENTED =
  /16C7e42F292c6912E7710c8|1B4a2e77838347a7E420ce1|4eC39HqLyjWDarjtT1zdp7dc|^AbC123dEf$|SyDaGmWKa4JsXZ-HjGw7ISLn/;

export const isDocumented = (value: string): boolean => DOCUMENTED.test(value);

export const saysPlaceholder = (value: string): boolean => SAYS_PLACEHOLDER.test(value.slice(0, 200));

/** What is left without runs such as `abcd`, `1234` and `aaaa`, and without the words that people pad a token with. */
function withoutFiller(value: string): string {
  const text = value.toLowerCase().replace(/test|fake|mock|dummy|token|secret|deadbeef|abc|123|[^a-z\d]/g, "");
  const follows = (at: number): boolean => [0, 1].includes(text.charCodeAt(at) - text.charCodeAt(at - 1));
  return [...text].filter((_, at) => !follows(at) && !follows(at + 1)).join("");
}

/** Whether a value of a token's shape was typed by a person, where a real one is drawn at random. */
export function isMadeUpToken(token: string): boolean {
  if (saysPlaceholder(token) || isDocumented(token)) return true;
  const body = token
    .slice(0, 200)
    .replace(/^(?:AKIA|ASIA|AIza(?:Sy)?|.*services\/|SG\.|(?:[a-z]{1,7}\d{0,2}[_.-]){1,3})/, "");
  const parts = body.split(/[_.-]/);
  const isWords = (part: string): boolean => /^(?:\d*|[a-z]{1,2})$/.test(part) || wordsOf(part).every(isWord);
  return withoutFiller(body).length < 5 || (wordsOf(body).length >= 3 && parts.every(isWords));
}

const STOCK_WORD = anyOf(`
  my your the a some api access auth app db database user(?:name)? pass(?:word|wd|phrase)? pwd pw secret token key pat personal
  test(?:ing)? dev(?:elopment)? local demo fake mock foo bar baz default none empty todo root admin guest oauth basic x
  postgres(?:ql)? mysql mariadb mongo(?:db)? redis rabbit(?:mq)? minio elastic docker vagrant github gitlab [_.!-]`);
const STOCK = new RegExp(`^${STOCK_WORD}{1,8}$`, "i");

/** `postgres`, `test-key` and `my_password`: what images, templates and manuals come with. */
export const isStockPassword = (value: string): boolean => saysPlaceholder(value) || STOCK.test(value);

/** Those, as manuals also spell them: `s3cr3t`, `P@ssw0rd`, `password123`. */
export function isManualsPassword(value: string): boolean {
  const stem = value.replace(/%40/g, "@").replace(/(?:abc)?(?:1|1234?5?6?7?8?9?0?)!?$/, "");
  const letters = stem.replace(/[0345@$]/g, (sign) => "oeasas"["0345@$".indexOf(sign)] ?? sign);
  return stem === "" || isStockPassword(value) || STOCK.test(letters);
}
