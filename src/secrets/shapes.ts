/** A shape of secret. The pattern's group, or else its whole match, is the secret itself. */
export type Shape = Readonly<{
  name: string;
  pattern: RegExp;
  /** Whether a match is sure enough to be a finding. One that is not is masked all the same. */
  certain: boolean;
  when?: (value: string) => boolean;
}>;

const NAME = `(?:pass(?:word|wd|phrase)|_pass|pwd|secret|token|(?:api|access|account|secret|private|auth|encryption|signing|master)[_-]?key(?:_base)?)`;

/** A name for a secret, then what assigns it: `=`, `:`, `=>`, a type, the end of a tag, or Docker's space. */
const ASSIGNED = String.raw`${NAME}["'\]]{0,2}(?: {0,20}(?:=>|:=|[:=>]|: \w+ =) {0,20}| )`;

const looksRandom = (value: string): boolean =>
  /\d/.test(value) && /[a-z]/i.test(value) && !/[{}<>]|:\/\/|^[./$]/.test(value);

/** `base64Token` and `sha256.hash_v2` are names; a key has digits between its letters, in several places. */
export const isNoIdentifier = (value: string): boolean =>
  looksRandom(value) && /(?:\d[a-z].*){2}|[a-z\d][!@#%^*]/i.test(value);

/** What secretlint's rules miss, the keys of Quorum's own reviewers first. */
export const SHAPES: readonly Shape[] = [
  { name: "Anthropic key", certain: true, pattern: /\bsk-ant-[a-z]+\d*-[\w-]{30,}/dg },
  { name: "OpenRouter key", certain: true, pattern: /\bsk-or-v\d-[a-zA-Z\d]{32,}/dg },
  {
    name: "OpenAI key",
    certain: true,
    pattern: /(?<![\w-])sk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[a-zA-Z\d]{32,})/dg,
  },
  {
    name: "Google key",
    certain: true,
    pattern: /\b(?:AIza[\w-]{35,}|AQ\.[\w-]{45,}|ya29\.[\w-]{50,}|GOCSPX-[\w-]{28})/dg,
  },
  { name: "xAI key", certain: true, pattern: /\bxai-[a-zA-Z\d]{40,}/dg },
  { name: "GitHub token", certain: true, pattern: /\b(?:gh[pousr]_[a-zA-Z\d]{36,}|github_pat_\w{50,})/dg },
  { name: "AWS access key", certain: true, pattern: /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg },
  { name: "Stripe key", certain: true, pattern: /\b[sr]k_live_[a-zA-Z\d]{20,}/dg },
  {
    name: "private key",
    certain: true,
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){40,20000})-----END/dg,
    when: (body) => /[a-zA-Z\d+/]{40}/.test(body),
  },
  {
    name: "private key",
    certain: true,
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?:\s|\\n){1,20}[a-zA-Z\d+/=]{40,})+)/dg,
  },
  { name: "web token", certain: false, pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg },
  { name: "password", certain: false, pattern: /:\/\/[^\s:/@]{0,100}:([^\s/@${}<>"'`]{3,200})@[\w[]/dg },
  { name: "token", certain: false, pattern: /\b(?:Bearer|Basic) ([\w.+/=~-]{20,})/dg, when: looksRandom },
  {
    name: "password",
    certain: false,
    pattern: new RegExp(`${ASSIGNED}["'\`]([^\\s"'\`]{8,200})["'\`]`, "dgi"),
    when: looksRandom,
  },
  {
    name: "password",
    certain: false,
    pattern: new RegExp(String.raw`${ASSIGNED}([\w+/=!@#%^*~.$-]{8,200})(?![\w(])`, "dgi"),
    when: isNoIdentifier,
  },
];
