import { stemmer } from "stemmer";

const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

/** English function words, and what any review comment says, whatever its subject. */
const EMPTY_WORDS = new Set(
  wordsIn(`
    about above after again all also am an and any are aren as at be because been before being below between both but
    by can cannot could did didn do does doesn doing don down during each either else etc even ever every for from
    further had has have having he her here him his how however if in into is isn it its itself just may me might more
    most much must my neither no nor not of off on one onto or other otherwise our out over own per rather same she
    should since so some still such than that the their them then there therefore these they this those though through
    thus to too under until up upon us very via was we well were what when whenever where whereas whether which while
    who whose why will with within without won would yet you your
    bug issue problem potential potentially possible possibly likely consider please suggest suggested suggestion
    recommend recommended missing wrong incorrect incorrectly`),
);

/** The common kinds of defect, each with the words that reviewers choose among to name it. */
const KINDS = {
  absent: "null nil none undefined nullptr npe nullable dereference",
  crash: "crash throw thrown raise panic exception abort",
  injection: "injection inject unsanitized unsanitised sanitize sanitise unescaped escape xss sqli",
  splice: "concatenate interpolate parameterize parameterise",
  bounds: "bounds boundary overrun offbyone outofbounds outofrange pasttheend",
  leak: "leak unclosed close release dispose freed",
  race: "race concurrent concurrently simultaneous atomic unsynchronized toctou mutex",
  await: "await unawaited promise async asynchronous coroutine",
  secret: "secret credential password apikey",
  access: "authorization authorisation unauthorized unauthorised permission privilege idor",
  swallow: "swallow ignore discard suppress hide silently",
  zero: "zero nan empty",
  divide: "divide division divisor denominator",
  endless: "infinite forever endless hang",
  inverted: "invert reverse swap opposite backwards flipped",
  unused: "unused unreachable dead",
  stale: "stale outdated obsolete",
  typo: "typo misspelled misspelt spelling",
  slow: "slow inefficient quadratic performance expensive",
};

/** Made at its first use: a review without findings needs none. */
let kindOfStem: ReadonlyMap<string, string> | undefined;

const KIND_WEIGHT = 1.3;

export type Term = Readonly<{ term: string; weight: number }>;

/** What a word in lower case stands for, and how much that tells about a problem. */
export function termsOf(word: string): Term[] {
  if (EMPTY_WORDS.has(word) || /^\D$/.test(word)) return [];
  const stem = stemmer(word);
  kindOfStem ??= new Map(
    Object.entries(KINDS).flatMap(([kind, words]) => wordsIn(words).map((name) => [stemmer(name), kind] as const)),
  );
  const kind = kindOfStem.get(stem);
  if (kind) return [{ term: `kind:${kind}`, weight: KIND_WEIGHT }];
  return [{ term: stem, weight: 1 }];
}

/** Phrases of function words that name a kind of defect, and so count as one word. */
export const joinPhrases = (text: string): string =>
  text.replace(/\b(?:off.by.one|out.of.(?:bounds|range)|past.the.end|api.key)\b/gi, (phrase) =>
    phrase.toLowerCase().replace(/[^a-z]/g, ""),
  );
