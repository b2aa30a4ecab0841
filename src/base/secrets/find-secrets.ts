import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { findAssignedSecrets } from "./assignments.ts";
import { findTableSecrets, findTupleSecrets } from "./by-position.ts";
import { type Certainty, type Secret, syntaxOf } from "./secret.ts";
import { MASKED_SHAPES, PRIVATE_KEYS, type Shape, TOKENS } from "./shapes.ts";
import { findUrlPasswords } from "./urls.ts";
import { isMadeUpToken, saysPlaceholder } from "./values.ts";
import { findKubernetesSecrets } from "./yaml.ts";

// With filter-comments a diff could turn masking off. Private keys and passwords in URLs have rules of our own.
const SECRETLINT = {
  rules: rules
    .filter((rule) => !/filter-comments|privatekey|gcp|basicauth|database-connection/.test(rule.meta.id))
    .map((rule) => ({ id: rule.meta.id, rule })),
};

type Match = Omit<Secret, "certainty">;

/** In order of position; they may overlap. The path tells how to read a value without quotes. */
export async function findSecrets(text: string, path = ""): Promise<Secret[]> {
  const judged = (matches: readonly Match[], judge: (match: Match, text: string) => Certainty): Secret[] =>
    matches.map((match) => ({ ...match, certainty: judge(match, text) }));
  return [
    ...judged([...findByShape(text, TOKENS), ...(await findBySecretlint(text))], certaintyOfToken),
    ...judged(findByShape(text, PRIVATE_KEYS), certaintyOfPrivateKey),
    ...judged(findByShape(text, MASKED_SHAPES), () => "possible"),
    ...findUrlPasswords(text),
    ...findAssignedSecrets(text, syntaxOf(path)),
    ...findKubernetesSecrets(text),
    ...findTableSecrets(text),
    ...findTupleSecrets(text),
  ].sort((a, b) => a.start - b.start);
}

function findByShape(text: string, shapes: readonly Shape[]): Match[] {
  return shapes.flatMap(({ name, pattern, when }) =>
    [...text.matchAll(pattern)]
      .map((match) => ({ name, value: match[1] ?? match[0], start: match.indices?.[1]?.[0] ?? match.index }))
      .filter(({ value }) => when?.(value) ?? true),
  );
}

async function findBySecretlint(content: string): Promise<Match[]> {
  const { messages } = await lintSource({
    source: { content, filePath: "text", contentType: "text" },
    options: { config: SECRETLINT, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, range, data }) => {
    // Some rules report a range that is off; their data holds the text itself.
    const quoted = Object.values(data ?? {}).map(String);
    const value =
      quoted.find((text) => content.slice(range[0], range[1] + 200).includes(text)) ?? content.slice(...range);
    return { name: `${ruleId.replace(/.*-rule-/, "")} credential`, start: content.indexOf(value, range[0]), value };
  });
}

/** What secretlint's rules also match: AWS's ids of users and roles, and anything that starts like a Slack or SendGrid token. */
const NO_TOKEN = /^A(?:GPA|IDA|ROA|IPA|NPA|NVA)[A-Z\d]{16}$|^(?:xox.|xapp)-(?!.*[a-zA-Z\d]{10})|^SG\..{0,20}$/;

const NAMED_FOR_CLIENTS =
  /(?:firebase\w*|"current_key"|google_(?:api|crash_reporting_api|maps)_key"|maps\w*_key|android\.geo\.API_KEY"\s+android:value|maps\.googleapis\.com\/maps\/api\/js\?\S*key)\W{1,10}$/i;
const NAMED_API_KEY = /\bapi_?key(?:<\/key>\s*<string>|\W{1,20})$/i;
const FIREBASE_SETTINGS = /authDomain|messagingSenderId|storageBucket|firebaseapp\.com|firebaseConfig|GCM_SENDER_ID/;

/** Google gives the keys that apps and web pages carry in the open the same shape as its secret ones. */
function isPublicGoogleKey({ start, value }: Match, text: string): boolean {
  if (!value.startsWith("AIza")) return false;
  const before = text.slice(Math.max(0, start - 400), start);
  const sameObject = before.replace(/^.*\}/s, "") + text.slice(start, start + 400).replace(/\}(?!["'`]).*/s, "");
  return NAMED_FOR_CLIENTS.test(before) || (NAMED_API_KEY.test(before) && FIREBASE_SETTINGS.test(sameObject));
}

/** A signed link, such as that of an image pasted from GitHub, names its signer's key and holds no secret of it. */
const signsLink = ({ start }: Match, text: string): boolean =>
  /[?&;](?:X-Amz-Credential|AWSAccessKeyId)=$/i.test(text.slice(Math.max(0, start - 20), start));

const certaintyOfToken = (match: Match, text: string): Certainty =>
  isMadeUpToken(match.value) || NO_TOKEN.test(match.value) || isPublicGoogleKey(match, text) || signsLink(match, text)
    ? "possible"
    : "proven";

/** Manuals print the first line of a key, and dots for the rest. */
const certaintyOfPrivateKey = ({ start, value }: Match, text: string): Certainty =>
  saysPlaceholder(value) || /\.{3}|…/.test(text.slice(start, start + value.length + 6)) ? "possible" : "proven";
