import type { Span } from "../outline/outline.ts";
import type { Component, Script } from "./component.ts";

const ONLY_COMMENTS = /^(?:\s|\/\*(?:[^*]|\*(?!\/))*\*\/|\/\/[^\n]*\n)*$/;

/** Names that are visible until the element or the block that declares them ends. */
type Frame = { name: string; start: number; names: string[] };

/**
 * Turns a component into TypeScript in place. It starts as blanks, and the code is copied in: `<Cart n={a + 1}>`
 * becomes `;Cart  ;[a + 1] `. Where there is no room for a semicolon, brackets still parse, as an index.
 */
export class Transcript {
  readonly scripts: Script[] = [];
  /** The open elements and blocks, outermost first. */
  readonly frames: Frame[] = [];
  /** A comma inside an expression, where no statement can stand. */
  separator = ";";
  readonly #locals: Component["locals"][number][] = [];
  readonly #code: string[];

  constructor(readonly text: string) {
    this.#code = text.replace(/[^\n]/g, " ").split("");
  }

  match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  /** The offset after the next `part`, or the end of the text. */
  after(part: string, at: number): number {
    const found = this.text.indexOf(part, at);
    return found < 0 ? this.text.length : found + part.length;
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  write(at: number, code: string): void {
    for (let index = 0; index < code.length; index++) {
      if (at + index < this.text.length && this.text[at + index] !== "\n") this.#code[at + index] = code.charAt(index);
    }
  }

  script(span: Span, lang: string): void {
    this.scripts.push({ ...span, lang });
    this.write(span.start - 1, `;${this.slice(span)};`);
  }

  /** A name that is used without an expression around it, as in a tag. */
  name(at: number, name: string): void {
    if (/^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*$/.test(name)) this.write(at - 1, this.separator + name);
  }

  /** Puts brackets at the first and the last offset of `around`, whose code is copied separately. */
  enclose(around: Span, [open = "", close = ""]: string = "[]"): void {
    if (this.#code[around.start - 1] === " ") this.write(around.start - 1, this.separator);
    this.write(around.start, open);
    this.write(around.end - 1, close);
  }

  expression(code: Span, around: Span, brackets?: string): void {
    if (isBlank(this.slice(code))) return;
    this.write(code.start, this.slice(code));
    this.enclose(around, brackets);
  }

  open(name: string, start: number): void {
    this.frames.push({ name, start, names: [] });
  }

  /** Every word of the pattern counts as declared. One too many only makes a name unknown. */
  declare(pattern: string): void {
    this.frames.at(-1)?.names.push(...(pattern.match(/[A-Za-z_$][\w$]*/g) ?? []));
  }

  /** Also closes what was left open inside it. */
  close(name: string, end: number): void {
    const index = this.frames.findLastIndex((frame) => frame.name === name);
    for (const { start, names } of index < 0 ? [] : this.frames.splice(index)) {
      if (names.length > 0) this.#locals.push({ start, end, names });
    }
  }

  finish(): Component {
    while (this.frames[0]) this.close(this.frames[0].name, this.text.length);
    return { code: this.#code.join(""), scripts: this.scripts, locals: this.#locals, usesOptions: false };
  }
}

export const isBlank = (code: string): boolean => ONLY_COMMENTS.test(code);
