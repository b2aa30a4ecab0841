import type { Transcript } from "./transcript.ts";

const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w$]+|=>|\S/g;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const IN_TEMPLATE_STRING = /\\[\s\S]|`|\$\{/g;
const BEFORE_OPERAND = /^([(,=:[&|?{;]|=>|return|)$/;
const ELEMENT = /<(?:[A-Za-z>]|!--)/y;

/**
 * The offset of the brace that ends the JavaScript at `start`, or the end of the text. Where markup may stand for a
 * value, `readElement` reads it and returns its end.
 */
export function findClosingBrace(out: Transcript, start: number, readElement?: (at: number) => number): number {
  let [depth, previous] = [0, ""];
  for (let at = start, next = out.match(TOKEN, at); next; next = out.match(TOKEN, at)) {
    const { 0: token, index } = next;
    at = index + token.length;
    if (/^\/[/*]/.test(token)) continue;
    const isOperand = BEFORE_OPERAND.test(previous);
    if (token === "<" && isOperand && readElement && out.match(ELEMENT, index)) {
      // `previous` stays, because another element may follow at once.
      at = readElement(index);
      continue;
    }
    if (token === "{") depth++;
    else if (token === "}" && depth-- === 0) return index;
    else at = endOfLiteral(out, token, index, isOperand || /^(!|if)$/.test(previous)) ?? at;
    previous = token;
  }
  return out.text.length;
}

/** The end of the template string or the regular expression that this token starts, if it starts one. */
function endOfLiteral(out: Transcript, token: string, at: number, mayBeRegex: boolean): number | undefined {
  if (token === "`") return endOfTemplateString(out, at + 1);
  const regex = token === "/" && mayBeRegex ? out.match(REGEX, at) : null;
  return regex ? at + regex[0].length : undefined;
}

function endOfTemplateString(out: Transcript, start: number): number {
  for (let at = start, next = out.match(IN_TEMPLATE_STRING, at); next; next = out.match(IN_TEMPLATE_STRING, at)) {
    at = next.index + next[0].length;
    if (next[0] === "`") return at;
    if (next[0].startsWith("$")) at = findClosingBrace(out, at) + 1;
  }
  return out.text.length;
}
