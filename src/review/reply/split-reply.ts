import { endOfString, opensString } from "./json-strings.ts";

/** A stretch of a reply that is meant as a JSON object or array. */
export type JsonSpan = Readonly<{
  text: string;
  /** False if it ends before its brackets close. */
  isWhole: boolean;
  /** False for JSON within a sentence, which may be a mere mention. */
  startsLine: boolean;
  isInCode: boolean;
}>;

/** Reasoning, and repository text in the fence of a prompt that was echoed. Neither holds the answer. */
const ASIDE_TAG = "think|thinking|thought|reasoning|data-[0-9a-f]{16}";
const OBJECT_START = String.raw`\{(?=\s*(?:["“}]|'\w+'\s*:|\w+\s*:|/[/*]|$))`;
const ARRAY_START = String.raw`\[(?=\s*(?:[{\]]|$))`;
const NEXT_PART = `<(/?)(${ASIDE_TAG})>|${OBJECT_START}|${ARRAY_START}`;

/** What stands just before JSON that is part of quoted code, or of a numbered line of a diff. */
const CODE_BEFORE = /(?:[=(,|+]|\breturn|\n *(?:\d+\W?)? *-|\n *\d+\W?)[ \t]+$|[=(+]$/;

/** Bounds the work: parsing a span that is not JSON throws, which is slow. */
const MAX_SPANS = 5_000;

/** A reply less its reasoning, as JSON and the prose around it. Reads the text once. */
export function splitReply(text: string): { spans: JsonSpan[]; prose: string } | { failure: string } {
  const nextPart = new RegExp(NEXT_PART, "gi");
  let spans: JsonSpan[] = [];
  let prose = "";
  // Reasoning may break off in the middle of a string, so a closing tag on a line of its own is looked for first.
  let from = text.lastIndexOf("\n</think>") + 1;
  nextPart.lastIndex = from;
  for (let match = nextPart.exec(text); match; match = nextPart.exec(text)) {
    const { 1: slash, 2: tag, index } = match;
    prose += text.slice(from, index);
    if (!tag) {
      const { end, isWhole } = endOfJson(text, index);
      const isInCode = CODE_BEFORE.test(text.slice(Math.max(0, index - 16), index));
      spans.push({ text: text.slice(index, end), isWhole, startsLine: startsLine(text, index), isInCode });
      nextPart.lastIndex = end;
    } else if (slash && text[index - 1] !== "`") {
      // Some chat templates write the opening tag for the model. In backticks, the tag is only mentioned.
      [spans, prose] = [[], ""];
    } else if (!slash && startsLine(text, index)) {
      const end = text.indexOf(`</${tag}>`, index);
      if (end < 0) return { failure: "The reply was cut off in its reasoning, before any answer." };
      nextPart.lastIndex = end + `</${tag}>`.length;
    }
    if (spans.length > MAX_SPANS) return { failure: "The reply is thousands of scraps of JSON, not one answer." };
    from = nextPart.lastIndex;
  }
  return { spans, prose: prose + text.slice(from) };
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
