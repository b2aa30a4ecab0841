import { possibleSecret, type Secret } from "./secret.ts";
import { isManualsPassword, isReference, isStockPassword, looksRandom } from "./values.ts";

/** Formats in which a secret has no name that says so. The group is the secret. */
const UNNAMED: readonly (readonly [file: RegExp, secret: RegExp])[] = [
  [/pgpass$/i, /^(?!#)(?:[^:\n]*:){4}(\S+)/dgm],
  [/htpasswd$/i, /^(?!#)[^:\n]+:(\S+)/dgm],
  [/netrc$/i, /\bpassword\s+(\S+)/dg],
  // Such as Rails' master key.
  [/\.key$/i, /^\s*([\w+/=-]{16,})\s*$/dg],
];
const VARIABLE = /^[ \t]*(?:export )?[\w.]+ ?= ?["']?([^\s"']+)/dgm;

/** Names of values that are made to be published, or that only tell one thing from another. */
const PUBLIC_NAME =
  /(?:public|publishable|anon|site_?key|firebase_api|sentry_dsn)(?!\w*(?:secret|password|private))\w*\W*$|(?:[_"]id|sid|sha\d*|hash|commit|revision|version|digest|checksum|fingerprint|lineage|arn|etag|uuid|tenant|bucket|host|name|address)\W*$/i;

/** Frameworks have these files committed, with values that open nothing but a developer's own machine. */
const FOR_DEVELOPMENT = /(?:^|[/.])(?:test(?:ing)?|dev(?:elopment)?|ci|e2e)(?:\.env)?$/i;
const SAYS_DEVELOPMENT = /^(?:test|dev|local|fake|mock|dummy|insecure|unsafe)(?:[_-][a-z]+)+\d{0,3}$/i;

const isForDevelopment = (path: string, value: string): boolean =>
  FOR_DEVELOPMENT.test(path) && (isManualsPassword(value) || SAYS_DEVELOPMENT.test(value)) && !looksRandom(value);

/**
 * No model reads a file of credentials, so nobody else can tell that it holds one. There, each value that would be
 * masked is a likely secret, unless it is a stock password or is public.
 */
export function judgeCredentialsFile(text: string, path: string, secrets: readonly Secret[]): Secret[] {
  const valuesOf = (pattern: RegExp): Secret[] =>
    [...text.matchAll(pattern)].map((match) => possibleSecret(match.indices?.[1]?.[0] ?? 0, match[1] ?? ""));
  const unnamed = UNNAMED.flatMap(([file, secret]) => (file.test(path) ? valuesOf(secret) : []));
  const random = valuesOf(VARIABLE).filter(({ value }) => looksRandom(value) && !isReference(value));
  return [...secrets, ...unnamed, ...random].map((secret) => {
    const { start, value, certainty } = secret;
    const name = text.slice(Math.max(0, start - 80), start).replace(/^.*\n/s, "");
    const isHarmless =
      isStockPassword(value) ||
      isForDevelopment(path, value) ||
      PUBLIC_NAME.test(name) ||
      value.startsWith("pk_") ||
      name.endsWith(`//${value}:`);
    return certainty === "possible" && !isHarmless ? { ...secret, certainty: "likely" } : secret;
  });
}
