import { isNoIdentifier, isReference, looksRandom } from "./values.ts";

/** A shape of secret. The pattern's group, or else its whole match, is the secret itself. */
export type Shape = Readonly<{ name: string; pattern: RegExp; when?: (value: string) => boolean }>;

// A shape's name goes into the id of its findings, so a new name would undo their dismissals.

/** Tokens that secretlint's rules miss, the keys of Quorum's own reviewers first. */
export const TOKENS: readonly Shape[] = [
  { name: "Anthropic key", pattern: /\bsk-ant-[a-z]+\d*-[\w-]{30,}/dg },
  { name: "OpenRouter key", pattern: /\bsk-or-v\d-[a-zA-Z\d]{32,}/dg },
  {
    name: "OpenAI key",
    pattern: /(?<![\w-])sk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[a-zA-Z\d]{32,})/dg,
  },
  {
    name: "Google key",
    pattern: /\b(?:AIza[\w-]{35,}|AQ\.[\w-]{45,}|ya29\.[\w-]{50,}|GOCSPX-[\w-]{28})/dg,
  },
  { name: "xAI key", pattern: /\bxai-[a-zA-Z\d]{40,}/dg },
  { name: "GitHub token", pattern: /\b(?:gh[pousr]_[a-zA-Z\d]{36,}|github_pat_\w{50,})/dg },
  { name: "AWS access key", pattern: /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg },
  { name: "Stripe key", pattern: /\b[sr]k_live_[a-zA-Z\d]{20,}/dg },
];

const PEM = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/.source;

const holdsPrivateKey = (base64: string): boolean =>
  /PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)[^.]{60}/.test(Buffer.from(base64.slice(0, 2000), "base64").toString("latin1"));

export const PRIVATE_KEYS: readonly Shape[] = [
  {
    name: "private key",
    pattern: new RegExp(`${PEM}((?:[^-]|-(?!----)){40,20000})-----END`, "dg"),
    when: (body) => /[a-zA-Z\d+/]{40}/.test(body),
  },
  { name: "private key", pattern: new RegExp(String.raw`${PEM}((?:(?:\s|\\n){1,20}[a-zA-Z\d+/=]{40,}){1,500})`, "dg") },
  {
    // A PEM file, or a service account's JSON, in Base64.
    name: "private key",
    pattern:
      /\b(?:LS0tLS1CRUdJTi|eyJ0eXBl|ewogI|ew0KI)[a-zA-Z\d+/]{40,}(?:\r?\n[ \t]*[a-zA-Z\d+/]+(?==*\r?$)){0,500}=*/dgm,
    when: holdsPrivateKey,
  },
];

const ARGUMENT = String.raw`\s*(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\{[^{}]{0,200}\}|[\w$.]{1,60}(?:\(\))?)\s*,`;

/** A string as the argument that follows so many others. */
const argumentOf = (callee: string, others: string): RegExp =>
  new RegExp(String.raw`${callee}\((?:${ARGUMENT}){${others}}\s*b?["']([^"'\n]{4,200})["']`, "dg");

const isLiteral = (value: string): boolean => !isReference(value);
const password = (pattern: RegExp, when = isLiteral): Shape => ({ name: "password", pattern, when });
const token = (pattern: RegExp, when = isLiteral): Shape => ({ name: "token", pattern, when });

/** These are masked, and are no finding by themselves. */
export const MASKED_SHAPES: readonly Shape[] = [
  token(/(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg),
  token(/\b(?:Bearer|Basic) ([\w.+/=~-]{12,})/dg, isNoIdentifier),
  token(/\bAuthorization["']?\]?\s?[:=,] ?["'`]?\w{3,12} ([\w.+/=~:-]{8,})(?=["'`]|\r?$)/dgim),
  token(
    /\b(?:[sr]k_test_|whsec_|pypi-AgE|do[opr]_v1_|AGE-SECRET-KEY-|sq0(?:atp|csp)-|sntry[su]_|dp\.pt\.|PMAK-)[\w+/=-]{16,}/dg,
  ),
  token(/\b\d{8,10}:AA[\w-]{33}/dg),
  token(
    /(?:discord(?:app)?\.com\/api\/webhooks\/\d+|hooks\.slack\.com\/\w+|webhook\.office\.com\/\w+)\/([\w/@-]{20,})/dg,
  ),
  token(/:\/\/([\w-]{16,200})(?::x-oauth-basic|:)?@/dg, looksRandom),
  // A string that is as long and as mixed as a key, whatever it is called.
  token(
    /["'`]([a-zA-Z\d]{32,128})["'`]/dg,
    (value) => /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d[g-z]/i.test(value) && looksRandom(value),
  ),
  // A private key without its header, in DER, OpenSSH's or PuTTY's form.
  token(
    /\b(?:MII\w{3}IBA(?:DAN|AK)|MIGHAgEAMB|MHcCAQEE|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE)[a-zA-Z\d+/]{20,}(?:\r?\n[ \t]*[a-zA-Z\d+/]+(?==*\r?$)){0,500}=*/dgm,
  ),
  token(/^Private-Lines: \d+((?:\r?\n[a-zA-Z\d+/=]+(?=\r?$)){1,500})/dgm),
  password(/\$(?:2[aby]\$\d\d|apr1|argon2\w{1,2}|[56])\$[\w./$=,+]{20,200}/dg, () => true),
  password(/\b(?:curl|wget)\b(?:[^\n]|\\\r?\n){0,300}? (?:-u ?|--user[ =])["']?[^\s:"']{1,100}:([^\s"']{3,200})/dg),
  password(/\b(?:mysql\w*|mariadb)\b[^\n]{0,200}? -p["']?([^\s"']{3,200})/dg),
  password(
    /\b(?:sshpass|(?:docker|podman|az|cf) login|mongo(?:sh|dump|restore)?)\b[^\n]{0,200}? -p ?["']?([^\s"']{3,200})/dg,
  ),
  password(
    /\b(?:redis-cli\b[^\n]{0,200}? -a|sqlcmd\b[^\n]{0,200}? -P|ldap\w+ [^\n]{0,200}?-w) ["']?([^\s"']{3,200})/dg,
  ),
  password(/\becho (?:-n )?["']?([^\s"']{3,200})["']? ?\|[^\n|]{0,200}?(?:--password-stdin|sudo -S|passwd --stdin)/dg),
  password(/\becho ["']?[\w-]{1,60}:([^\s"']{3,200})["']? ?\| ?(?:sudo )?chpasswd/dg),
  password(/(?: -(?:src|dest)?(?:store|key)pass|\baws configure set aws_secret_access_key) ["']?([^\s"']{3,200})/dg),
  password(/\b(?:btoa|b64encode|Buffer\.from)\(b?["'][\w.@-]{1,100}:([^\s"']{4,200})["']/dg),
  password(/\b(?:host|user|dbname)=\S{1,100} password=([^\s"'`,)]{3,200})(?= \w+=|["'`])/dg),
  password(
    /\b\w{0,20}(?:[sS]tore\.load|\.getKey|Password\w{0,20})\((?:[^()\n]{1,100}, ?)?"([^"\n]{4,200})"\.toCharArray/dg,
  ),
  // The keys with which Koa and Express sign cookies.
  password(/(?:\bapp\.keys ?=|\bcookieSession\(\{[^{}]{0,200}?\bkeys:)\s*\[\s*(["'][^\]]{4,400}["']),?\s*\]/dg),
  password(/ -pass(?:in|out|word)? pass:([^\s"']{3,200})/dg),
  password(
    /\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:WITH|ENCRYPTED|LOGIN|(?:USER|ROLE) \w{1,60}) PASSWORD) ["']([^"'\n]{3,200})["']/dgi,
  ),
  password(/\bConvertTo-SecureString (?:-String )?["']([^"'\n]{3,200})["']/dgi),
  password(/\bIDENTIFIED BY ([\w#$]{4,200})/dg),
  password(/\bjdbc:oracle:\w+:\w+\/([^\s@"']{3,200})@/dg),
  // Go's form of a MySQL address.
  password(/\w:([^\s:"'`]{3,200})@(?:tcp|unix)\(/dg),
  password(
    argumentOf(
      String.raw`(?:Credentials?|(?:Basic|Digest|Plain)_?Auth\w{0,20}|basic_?[aA]uth|PasswordAuthentication\w{0,10}|UserPassword|\b[lL]og[iI]n|\bauthenticate|\bauth ?= ?|\bauth\.basic|\bWiFi\.begin)`,
      "1",
    ),
  ),
  password(
    argumentOf(
      String.raw`\b(?:getConnection|mysqli?_connect|mysqli|PDO|Sequelize|PlainAuth|create_(?:super)?user|NewStaticCredentials\w*)`,
      "2",
    ),
  ),
  password(
    argumentOf(
      String.raw`\b(?:(?:jwt|JWT)\.(?:sign|verify|encode|decode)|createHmac|(?:AES|DES)\.(?:en|de)crypt)`,
      "1",
    ),
  ),
  password(
    argumentOf(
      String.raw`\b(?:cookieParser|Fernet|hmac\.new|HMAC\d{3}|SecretKeySpec|hmacShaKeyFor|bcrypt\.hash\w*)`,
      "0",
    ),
  ),
];
