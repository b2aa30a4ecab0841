// A reply without findings is a clean review, unless its words say otherwise. These patterns ask who is speaking of
// what: "I cannot read the file" is a failure, "Returns null when the file cannot be read" describes a change.

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"));

const CANNOT =
  "(?:can ?not|can't|could(?: not|n't)|(?:unable|not able|wasn't able|failed) to|won't|will not|d(?:id|o)(?: not|n't)(?: have)?|have no)";
const READ = "(?:access|read|see|view|open|review|analy[sz]e|inspect|examine|retrieve|load|fetch|locate)";
const DO_REVIEW = String.raw`(?:perform|complete|provide|conduct|do) (?:an?|the|this) (?:\w+ )?(?:review|analysis)`;
const LOOK = String.raw`(?:be able to |\w+ly )?(?:${READ}|${DO_REVIEW})(?:(?: or| and) ${READ})?`;
const WHICH =
  "(?:(?:to|the|this|that|these|your|any|of|provided|supplied|given|attached|requested|changed|modified|actual|source|code|diff|file|git) ){0,5}";
const THE_CODE = `${WHICH}(?:code|diffs?|patch|changes?|files?|contents?|source|repo|repository|workspace|pull request|commit|input|review)`;
/** Other code than the change, such as "the code of the callers", need not be seen. */
const NOT_OTHER = String.raw`\b(?! (?:outside|beyond|that|which|path|name|of (?:the |its )?(?:other|caller)))`;
const CANNOT_LOOK = String.raw`${CANNOT} (?:${LOOK}(?: ${THE_CODE}${NOT_OTHER}|(?: it| this| them| anything| \S+\.\w+)?(?:$| (?:because|due|without|as|since)\b))|(?:help|assist|comply|fulfil+)\b)`;

/** The patterns that are built on `CANNOT` are slow to compile, and few clauses can match them. */
const SAYS_CANNOT = new RegExp(CANNOT);
const I_CANNOT_LOOK = new RegExp(String.raw`(?:\bi|^we)(?:'m| am| was| are| were)? (?:\w+ly )?${CANNOT_LOOK}`);
const STARTS_CANNOT_LOOK = new RegExp(`^${CANNOT_LOOK}`);

/** The reviewer speaks of itself, anywhere in a clause. */
const I_DID_NOT_READ = anyOf(
  String.raw`\bi (?:must |have to )?(?:decline|refuse) (?:to review|this request)`,
  String.raw`\b(?:prevent|block)\w* me from (?:read|access|review|open)`,
);

/** No speaker is named, so these count only at the start of a clause, in a sentence that describes no change. */
const WAS_NOT_READ = anyOf(
  String.raw`^${THE_CODE} (?:${CANNOT} be|(?:was|were)(?: not|n't)) (?:read|accessed|opened|reviewed|analy[sz]ed|loaded|retrieved|found|provided|included|attached|performed|completed)\b(?! (?:before|previously|earlier))`,
  String.raw`^${THE_CODE} (?:is|was|are|were|(?:appear|seem)s? to be) (?:empty|missing|unreadable|inaccessible|unavailable|not (?:available|accessible|readable|visible))(?:$| (?:or|and|to me|for review|in (?:the|this))\b)`,
  String.raw`^(?:there (?:is|was|are|were) )?no ${THE_CODE}(?: or \w+)? (?:(?:was|were|is|are|ha(?:s|ve) been) )?(?:provided|supplied|given|attached|included|received|available|shared|performed)\b`,
  "^(?:there (?:is|was) )?no (?:code|diff) to review$",
  String.raw`^(?:please|could you|can you) (?:provide|share|paste|send|attach) ${THE_CODE}\b`,
  String.raw`^(?:the )?review (?:failed|aborted|was (?:aborted|skipped|blocked))\b`,
  "^(?:permission denied|access denied|rate limit exceeded|quota exceeded|internal server error)$",
);

/** "Handles…", "This change adds…", "If…". */
const DESCRIBES_CHANGE =
  /^(?:if|when|before|previously|now|(?:(?:the|this) (?:change|commit|patch|pr|diff) )?(?!this |(?:provid|suppli|attach|request|chang|modifi)ed (?:code|diff|file))(?:\w+ed|\w+[^s\W]s)(?! (?:to|could|can|cannot|are|were|was|not)\b)) /;

/** The noun must end its phrase: "a bug fix" and "a vulnerability scanner" are no problems. */
const PROBLEMS = String.raw`(?:[1-9]\d*|an?|one|two|three|four|five|six|several|multiple|some|many|critical|serious|severe) (?:[\w-]+ ){0,3}(?:bugs?|issues?|problems?|defects?|vulnerabilit(?:y|ies)|flaws?|regressions?|findings?|concerns?)(?=$| (?:in|on|at|with|that|which|where|when|and|related|including|was|were|found|identified|detected)\b)`;

const REPORTS_PROBLEMS = anyOf(
  `^(?:(?:i|we|the review|this review)(?: have| has|'ve)? )?(?:found|identified|detected|spotted|noticed) ${PROBLEMS}`,
  `^(?:there (?:is|are)|(?:${THE_CODE} |it )?(?:has|contains|introduces)) ${PROBLEMS}`,
  `^${PROBLEMS}(?:$| (?:(?:was|were) )?(?:found|identified|detected))`,
);

/** A problem that is denied, mended or too slight to report needs no finding. */
const EXCUSED =
  /\b(none|nothing|no (new|real|actual)|not (worth|in this|introduced)|fixes|(?<!be )(fixed|resolved|addressed)|resolves|addresses|corrects|minor|nits?|style|pre-?existing)\b/;

const clausesOf = (sentence: string): string[] =>
  sentence.split(/[,;:(—]| - |\b(?:but|so|however|therefore)\b/).map((clause) => clause.trim());

/** In lower case, and less what stands in quotes, which is not the reviewer's own word. */
const sentencesOf = (text: string): string[] =>
  text
    .slice(0, 2000)
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/"[^"\n]* [^"\n]*"|`[^`\n]* [^`\n]*`/g, "…")
    .replace(/[*`"]/g, "")
    .split(/[.!?](?:\s|$)|\n/)
    .map((sentence) => sentence.trim());

function admitsNotReading(clause: string, sentence: string): boolean {
  const saysCannot = SAYS_CANNOT.test(clause);
  if ((saysCannot && I_CANNOT_LOOK.test(clause)) || I_DID_NOT_READ.test(clause)) return true;
  if (DESCRIBES_CHANGE.test(sentence)) return false;
  return (saysCannot && STARTS_CANNOT_LOOK.test(clause)) || WAS_NOT_READ.test(clause);
}

export const saysNotRead = (text: string): boolean =>
  sentencesOf(text).some((sentence) => clausesOf(sentence).some((clause) => admitsNotReading(clause, sentence)));

export const reportsProblems = (text: string): boolean =>
  sentencesOf(text).some(
    (sentence) => !EXCUSED.test(sentence) && clausesOf(sentence).some((clause) => REPORTS_PROBLEMS.test(clause)),
  );
