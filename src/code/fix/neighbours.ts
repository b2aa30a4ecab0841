import { type CodeLine, indentOf, notAmong, type Replacement, withCode, wordsOf } from "./code-lines.ts";
import { likeness } from "./elision.ts";

const DECLARATION =
  /^(?:(?:export|default|async|pub|private|public|static) )*(?:const|let|var|val|def|function|fn|func|fun|class) (?:mut )?([\w$]+)/;

const declaredBy = ({ code }: CodeLine): string | undefined => DECLARATION.exec(code)?.[1];
const isFilled = ({ text }: CodeLine): boolean => text.trim() !== "";
const saysSomething = ({ text }: CodeLine): boolean =>
  /\p{L}/u.test(text) && !/^(end|fi|done|esac|<\/\w+>)$/.test(text.trim());

/** Whether the fix also holds lines from before or after its quote, which would then stand twice. */
export function repeatsNeighbours(replacement: Replacement): boolean {
  const { above, removed, added, below } = replacement;
  return (
    [isFilled, ({ code }: CodeLine): boolean => code !== ""].some((counts) => {
      const forwards = (lines: readonly CodeLine[]): CodeLine[] => lines.filter(counts);
      const backwards = (lines: readonly CodeLine[]): CodeLine[] => lines.filter(counts).reverse();
      return (
        startsWithEndOf(forwards(above), forwards(added), forwards(removed)) ||
        startsWithEndOf(backwards(below), backwards(added), backwards(removed))
      );
    }) ||
    declaresAgain(replacement) ||
    editsNeighbour(replacement)
  );
}

function startsWithEndOf(
  outside: readonly CodeLine[],
  added: readonly CodeLine[],
  removed: readonly CodeLine[],
): boolean {
  return added.some((_, last) => {
    const shared = outside.slice(-last - 1);
    const opens = (lines: readonly CodeLine[]): boolean =>
      shared.every(({ text }, at) => text.trim() === lines[at]?.text.trim());
    if (shared.length <= last || !opens(added) || opens(removed)) return false;
    // One line at another depth is another statement, such as the `return` of a new guard.
    const telling = shared.filter(saysSomething);
    const isAsDeep = shared.every(({ text }, at) => indentOf(text) === indentOf(added[at]?.text ?? ""));
    return telling.length > 1 || (isAsDeep && (telling.length > 0 || shared.some(({ code }) => /^[a-z]/.test(code))));
  });
}

/** A neighbour that the fix repeats with an edit still declares the same name in the same block. */
function declaresAgain({ path, above, removed, added, below }: Replacement): boolean {
  const sides = [withCode(above).reverse(), withCode(below)];
  const mayShadow = /\.(rs|kts?|scala|exs?|swift)$/i.test(path);
  return added.some((line) => {
    const name = declaredBy(line);
    if (!name || removed.some((old) => declaredBy(old) === name)) return false;
    let depth = indentOf(line.text);
    // The whole function, as a fix for one of its lines.
    for (const other of sides[0] ?? []) {
      if (indentOf(other.text) >= depth) continue;
      if (other.code === line.code && !other.code.includes(" = ")) return true;
      depth = indentOf(other.text);
    }
    return (
      !mayShadow &&
      sides.some((side) => inBlockOf(line, side).some((other) => isSibling(other, line) && declaredBy(other) === name))
    );
  });
}

const isSibling = (a: CodeLine, b: CodeLine): boolean => indentOf(a.text) === indentOf(b.text);

/** `side` leads away from `line`. It is cut where the block of that line ends. */
function inBlockOf(line: CodeLine, side: readonly CodeLine[]): CodeLine[] {
  const end = side.findIndex(({ text }) => indentOf(text) < indentOf(line.text));
  return side.slice(0, end < 0 ? undefined : end);
}

/** The fix was written for the line next to the one that is quoted. */
function editsNeighbour(replacement: Replacement): boolean {
  const [gone, written] = [
    notAmong(replacement.removed, replacement.added),
    notAmong(replacement.added, replacement.removed),
  ];
  const nearest = (line: CodeLine, others: readonly CodeLine[]): number =>
    Math.max(0, ...others.map(({ text }) => likeness(text, line.text)));
  const neighbours = [...replacement.above.slice(-2), ...replacement.below.slice(0, 2)].filter(saysSomething);
  return (
    gone.length > 0 &&
    written.length > 0 &&
    written.every((line) => nearest(line, neighbours) > 0.8 && nearest(line, gone) < 0.4)
  );
}

/** Whether the fix takes away the only declaration of a name that the code goes on to use. */
export function dropsDeclaration({ above, removed, added, below }: Replacement): boolean {
  const mentions = (lines: readonly CodeLine[], name: string): boolean =>
    lines.some(({ code }) => wordsOf(code).includes(name));
  return removed.some((line) => {
    const name = declaredBy(line) ?? /^(?:[\w<>[\]]+ )?(\w+) :?= /.exec(line.code)?.[1];
    if (!name || mentions(added, name) || mentions(above, name)) return false;
    const use = inBlockOf(line, withCode(below)).find((other) => mentions([other], name));
    return use !== undefined && declaredBy(use) !== name && !use.code.includes(`.${name}`);
  });
}
