import { groupBy, sum } from "../base/collections.ts";
import { printable } from "../base/text/printable.ts";
import { countOf } from "../base/text/text.ts";
import type { Impact, ImpactSymbol } from "../finding/impact.ts";

const MAX_CALLERS_SHOWN = 20;
const MAX_FILES_NAMED = 10;

const CHANGES = { body: "body changed", signature: "signature changed", removed: "removed" } as const;

export const fullName = ({ name, container }: ImpactSymbol): string => (container ? `${container}.${name}` : name);

/** A line break in a file's name must not start a line of its own. */
const oneLine = (text: string): string => printable(text).replaceAll("\n", "\\n");

export function renderImpact({ symbols, breaks, unanalysed }: Impact): string {
  const called = symbols.filter(({ callers }) => callers.length > 0);
  const uncalled = symbols.filter(({ callers }) => callers.length === 0);
  const sections = [
    ...called.map((symbol) => [heading(symbol), ...callerLines(symbol)]),
    uncalled.length > 0 ? ["No callers outside the change:", ...uncalled.map((symbol) => `  ${heading(symbol)}`)] : [],
    ...breaks.map(({ file, line, title, description }) => [`Broken: ${file}:${line}  ${title}`, `  ${description}`]),
    describeUnanalysed(unanalysed),
    [summarize(symbols, breaks.length)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(oneLine).join("\n"))
    .join("\n\n");
}

const heading = (symbol: ImpactSymbol): string =>
  `${fullName(symbol)}  ${symbol.file}:${symbol.line}  ${CHANGES[symbol.change]}`;

function callerLines({ callers }: ImpactSymbol): string[] {
  const shown = callers.slice(0, MAX_CALLERS_SHOWN).map(({ file, line }) => `  ← ${file}:${line}`);
  const rest = callers.length - shown.length;
  return rest > 0 ? [...shown, `  and ${countOf(rest, "more caller")}; \`--format json\` lists them all`] : shown;
}

export function describeUnanalysed(unanalysed: Impact["unanalysed"]): string[] {
  return [...groupBy(unanalysed, ({ reason }) => reason)].flatMap(([reason, files]) => {
    const named = files.slice(0, MAX_FILES_NAMED).map(({ file }) => `Not fully analysed: ${file}: ${reason}.`);
    const rest = files.length - named.length;
    return rest > 0 ? [...named, `The same goes for ${countOf(rest, "more file")}.`] : named;
  });
}

function summarize(symbols: readonly ImpactSymbol[], breaks: number): string {
  const callers = sum(symbols.map((symbol) => symbol.callers.length));
  const found =
    symbols.length === 0
      ? "No changed definitions"
      : `${countOf(symbols.length, "changed definition")}, ${countOf(callers, "caller")} outside the change`;
  return breaks > 0 ? `${found}, ${countOf(breaks, "certain break")}.` : `${found}.`;
}
