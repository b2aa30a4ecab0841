/** A stretch of a reply that is meant as a JSON object or array. */
export type JsonSpan = Readonly<{
  text: string;
  /** False if it ends before its brackets close. */
  isWhole: boolean;
  /** False for JSON within a sentence, which may be a mere mention. */
  startsLine: boolean;
}>;

const REASONING_TAG = "think|thinking|thought|reasoning";
const OBJECT_START = String.raw`\{(?=\s*(?:["“}]|'\w+'\s*:|\w+\s*:|/[/*]|$))`;
const ARRAY_START = String.raw`\[(?=\s*(?:[{\]]|$))`;
const NEXT_PART = `<(/?)(${REASONING_TAG})>|${OBJECT_START}|${ARRAY_START}`;

/** What follows a closing quote. Models forget to escape the quotes within code, and those are followed by code. */
const AFTER_STRING = /[ \t]*(?:[,:}\]\r\n]|\/[/*]|$)/y;

/** The JSON in a reply, less what its reasoning holds. Undefined if the reasoning never ends. Reads the text once. */
export function jsonSpans(text: string): JsonSpan[] | undefined {
  const nextPart = new RegExp(NEXT_PART, "gi");
  let spans: JsonSpan[] = [];
  for (let match = nextPart.exec(text); match; match = nextPart.exec(text)) {
    const { 1: slash, 2: tag, index } = match;
    if (!tag) {
      const { end, isWhole } = endOfJson(text, index);
      spans.push({ text: text.slice(index, end), isWhole, startsLine: startsLine(text, index) });
      nextPart.lastIndex = end;
    } else if (slash) {
      // Some chat templates write the opening tag for the model. In backticks, the tag is only mentioned.
      if (text[index - 1] !== "`") spans = [];
    } else if (startsLine(text, index)) {
      const end = text.indexOf(`</${tag}>`, index);
      if (end < 0) return undefined;
      nextPart.lastIndex = end + `</${tag}>`.length;
    }
  }
  return spans;
}

function startsLine(text: string, index: number): boolean {
  let before = index - 1;
  while (text[before] === " " || text[before] === "\t") before--;
  return before < 0 || text[before] === "\n" || /(```\w*|>)$/.test(text.slice(Math.max(0, before - 8), before + 1));
}

function endOfJson(text: string, start: number): { end: number; isWhole: boolean } {
  const nextMark = /["'{}[\]`]|<\/|\/\/.*/g;
  nextMark.lastIndex = start;
  let depth = 0;
  for (let match = nextMark.exec(text); match; match = nextMark.exec(text)) {
    const { 0: mark, index } = match;
    if (mark === "`" || mark === "</") return { end: index, isWhole: false };
    if (opensString(text, index)) nextMark.lastIndex = endOfString(text, index);
    else if ("{[".includes(mark)) depth++;
    else if ("}]".includes(mark) && --depth === 0) return { end: index + 1, isWhole: true };
  }
  return { end: text.length, isWhole: false };
}

const opensString = (text: string, index: number): boolean =>
  text[index] === '"' || (text[index] === "'" && !/\w/.test(text[index - 1] ?? ""));

function endOfString(text: string, start: number): number {
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === "\\") index++;
    else if (text[index] === text[start]) {
      AFTER_STRING.lastIndex = index + 1;
      if (AFTER_STRING.test(text)) return index + 1;
    }
  }
  return text.length;
}
