// A reply without findings is a clean review, unless its summary says otherwise. These patterns ask who is speaking
// of what: "I cannot read the file" is a failure, "Returns null when the file cannot be read" describes a change.

const CANNOT = `(?:can ?not|can't|could ?not|couldn't|unable to|not able to|(?:was|were)n't able to|failed to|won't|will not|did ?not|didn't|do not have|don't have|have no)`;
const LOOK = String.raw`(?:be able to |\w+ly )?(?:access|read|see|view|open|review|analy[sz]e|inspect|examine|retrieve|load|fetch|locate|(?:perform|complete|provide|conduct|do) (?:a|an|the|this) (?:\w+ )?(?:review|analysis))`;
const MATERIAL = `(?:code|diffs?|patch|changes?|files?|contents?|source|repo|repository|workspace|pull request|commit|input|review)`;
const WHICH = `(?:(?:to|the|this|that|these|your|any|of|provided|supplied|given|attached|requested|changed|modified|actual|source|code|diff|file|git) ){0,5}`;
const SPEAKER = String.raw`(?:.*\b(?:i|we)(?:'m| am| was| are| were)? (?:\w+ly )?)?`;

/** Each is tried on every clause of the summary. */
const NOT_READ = [
  String.raw`^${SPEAKER}${CANNOT} ${LOOK}(?:(?: or| and) ${LOOK})?(?: ${WHICH}${MATERIAL}\b(?! (?:outside|beyond|that|which|path|name))| (?:it|this|them|anything)$|$| (?:because|due|without|as|since)\b)`,
  String.raw`^${SPEAKER}${CANNOT} (?:help|assist|comply|fulfil+)\b`,
  `^${SPEAKER}(?:must |have to )?(?:decline|refuse) (?:to review|this request)`,
  String.raw`^${WHICH}${MATERIAL} (?:${CANNOT} be|(?:was|were) not|(?:was|were)n't) (?:read|accessed|opened|reviewed|analy[sz]ed|loaded|retrieved|found|provided|included|attached|performed|completed)\b(?! (?:before|previously|earlier))`,
  String.raw`^${WHICH}${MATERIAL} (?:is|was|are|were|appears to be|seems to be) (?:empty|missing|unreadable|inaccessible|unavailable|not (?:available|accessible|readable|visible))(?:$| (?:or|and|so|to me|for review|in (?:the|this))\b)`,
  String.raw`^(?:there (?:is|was|are|were) )?no ${WHICH}${MATERIAL}(?: or \w+)? (?:(?:was|were|is|are|has been|have been) )?(?:provided|supplied|given|attached|included|received|available|shared)\b`,
  String.raw`^(?:please|could you|can you) (?:provide|share|paste|send|attach) ${WHICH}${MATERIAL}\b`,
  String.raw`^(?:the )?review (?:failed|aborted|was (?:aborted|skipped|blocked))\b`,
  `^(?:permission denied|access denied|rate limit exceeded|quota exceeded|internal server error)$`,
].map((pattern) => new RegExp(pattern));

const PROBLEM = String.raw`(?:bugs?|issues?|problems?|defects?|vulnerabilit(?:y|ies)|flaws?|regressions?|findings?|concerns?)\b(?! (?:fix|tracker|template|report))`;
const SOME = String.raw`(?:[1-9]\d*|an?|one|two|three|four|five|six|several|multiple|some|many|critical|serious|severe)`;
const PROBLEMS = String.raw`${SOME} (?:[\w-]+ ){0,3}${PROBLEM}`;

const REPORTS_PROBLEMS = [
  `^(?:(?:i|we|the review|this review)(?: have| has|'ve)? )?(?:found|identified|detected|spotted|noticed) ${PROBLEMS}`,
  String.raw`^${PROBLEMS} (?:(?:was|were) )?(?:found|identified|detected)\b`,
  `^(?:there (?:is|are)|(?:(?:the|this) ${MATERIAL} |it )?(?:has|contains|introduces)) ${PROBLEMS}`,
].map((pattern) => new RegExp(pattern));

/** A problem that is denied, mended or too slight to report needs no finding. */
const EXCUSED =
  /\b(no|not|none|nothing|never|without|zero|fix(es|ed)?|resolve[sd]|address(es|ed)|correct(s|ed)|minor|nits?|style|pre-?existing)\b|n't\b/;

/** Why a reply with this summary and no findings is not a clean review, if it is not. */
export function doubtAbout(summary: string): string | undefined {
  const text = summary.slice(0, 2000).toLowerCase().replaceAll("’", "'").replace(/[*_`]/g, "");
  const sentences = text.split(/[.!?](?:\s|$)|\n/);
  if (sentences.flatMap(clausesOf).some((clause) => NOT_READ.some((pattern) => pattern.test(clause)))) {
    return "The reviewer says that it did not review the code";
  }
  const claims = sentences.filter((sentence) => !EXCUSED.test(sentence)).flatMap(clausesOf);
  if (claims.some((clause) => REPORTS_PROBLEMS.some((pattern) => pattern.test(clause)))) {
    return "The summary reports problems, but the reply lists no finding";
  }
  return undefined;
}

const clausesOf = (sentence: string): string[] =>
  sentence.split(/[,;:(—]| - |\b(?:but|so|however|therefore)\b/).map((clause) => clause.trim());
