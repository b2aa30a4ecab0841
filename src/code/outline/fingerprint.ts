import { collapseSpaces, matchAt } from "../../base/text/text.ts";
import { isWholeComponent } from "../components/declare-component.ts";
import { type Binding, contains } from "./outline.ts";
import type { Parsed } from "./read-outline.ts";

/** A definition without its comments and layout. */
export type Fingerprint = Readonly<{ signature: string; body: string }>;

/** Formatters add and drop these. The shape of the tree says all that they do. */
const LAYOUT_TOKENS = new Set([";", "(", ")", '"', "'"]);
const LAYOUT_NODES = /^(parenthesized_(expression|type)|formal_parameters|required_parameter)$/;
const QUOTES = /^string_(start|end)$/;
const CLOSERS = /\s*(?:(?:\/\/|#).*\s*)?[)\]}>]/y;

/** Members that count as definitions of their own are left out. */
export function fingerprintOf(parsed: Parsed, binding: Binding, members: readonly Binding[]): Fingerprint {
  const { code: text, contract } = parsed.outline;
  const signature = isWholeComponent(binding) ? contract : [{ start: 0, end: binding.bodyStart }];
  const leftOut = new Set([...parsed.comments, ...members.map((member) => parsed.nodes.get(member)?.id)]);
  const parts = { signature: "", body: "" };
  const cursor = (parsed.nodes.get(binding) ?? parsed.root).walk();
  const emit = (token: string, at: number): void => {
    if (token) parts[signature.some((span) => contains(span, at)) ? "signature" : "body"] += `${token}\0`;
  };

  let position = cursor.startIndex;
  /** Some grammars keep a string's text between its children. */
  const moveTo = (at: number): void => {
    if (at > position) emit(text.slice(position, at).trim(), position);
    position = at;
  };
  const visit = (): void => {
    const { nodeType: type, startIndex: start, endIndex: end } = cursor;
    moveTo(start);
    if (/comment|line_continuation/.test(type) || leftOut.has(cursor.nodeId)) position = end;
    else if (cursor.gotoFirstChild()) {
      const isShape = !LAYOUT_NODES.test(type);
      if (isShape) emit("<", start);
      do visit();
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
      moveTo(end);
      if (isShape) emit(">", start);
    } else {
      emit(tokenOf(type, text, start, end), start);
      position = end;
    }
  };
  try {
    visit();
  } finally {
    cursor.delete();
  }
  return parts;
}

function tokenOf(type: string, text: string, start: number, end: number): string {
  const token = text.slice(start, end);
  if (LAYOUT_TOKENS.has(type) || (type === "," && matchAt(CLOSERS, text, end))) return "";
  if (QUOTES.test(type)) return token.replace(/["']/g, "");
  return type === "jsx_text" ? collapseSpaces(token) : token;
}
