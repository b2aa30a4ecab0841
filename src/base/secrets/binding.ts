import type { Name } from "./names.ts";
import type { Syntax } from "./secret.ts";

/** A secret's name where it stands. `before` is the little text that leads up to it. */
export type Site = Readonly<{ text: string; syntax: Syntax; name: Name; before: string }>;

/** How far from a name its value may start. The bound keeps the time linear in the length of the text. */
export const REACH = 240;

export const either = (...forms: string[]): string => `(?:${forms.join("|")})`;

/** The end of a name that is quoted, an index, or bold in Markdown: `"]`, `**`. */
const CLOSE = String.raw`(?:\\?["'\x60]|\*\*(?=:))?\]?`;

/** As TypeScript, Python, Rust, Go, C and C# declare one. */
const TYPE = String.raw`(?:\??: ?[\w&'.<>\[\]|? ]{1,40}?(?= =)| (?:string|As String)|\[\w*\]| \{ get;[\w ;]{0,20}\})?`;

/** From a name to the value that it is given or compared with. */
export const ASSIGNS = String.raw`${CLOSE}${TYPE}[ \t]*(?:=>|[!=]==?|(?::|\?|\|\||\?\?)?=|:(?!:)(?:\*\*(?= ))?|<-)`;

/** From a name to the `value` or `default` beside it, as in Kubernetes, ECS, CloudFormation, Terraform and XML. */
export const PAIRED = either(
  String.raw`${CLOSE}(?:,\s*|\s+(?:#.*\r?\n\s*)?|: ?\{\s*)["']?(?:Parameter)?[Vv]alue["']?[ \t]*[:=]`,
  String.raw`" \{[^{}]*\bdefault\s*=`,
  String.raw`:\r?\n(?:[ \t]+\w+:.*\r?\n){0,3}[ \t]+(?:[Dd]efault|value):`,
);

/** A piece of a text, and where it starts. */
export type Part = Readonly<{ start: number; text: string }>;

/** The first group of each match. The pattern needs the flags `d` and `g`. */
export const partsOf = ({ start, text }: Part, pattern: RegExp): Part[] =>
  Array.from(text.matchAll(pattern), (match) => ({
    start: start + (match.indices?.[1]?.[0] ?? 0),
    text: match[1] ?? "",
  }));
