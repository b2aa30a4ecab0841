import { unique } from "../base/collections.ts";
import type { IndexState } from "./code-index.ts";
import { targetsOf } from "./impact/callers.ts";
import { type Binding, isCallable, isLocal, isNamed, type Outline, type Span } from "./outline/outline.ts";
import type { Outliner } from "./outline/outliner.ts";
import { findMentions, readUses, wantedBy } from "./outline/read-uses.ts";
import type { Definition, Passage, Reference } from "./questions.ts";
import { bindingsOf } from "./resolve/meaning.ts";
import { Resolver } from "./resolve/resolver.ts";

/** A table of data has thousands of names, and no reader follows them all. */
const MOST_USES_IN_A_FILE = 1500;

/** An import only leads to a definition, and a namespace may span whole files. */
const isDefinition = ({ kind }: Binding): boolean => kind !== "import" && kind !== "namespace";

function definitionOf(binding: Binding): Definition {
  const { name, kind, outline, line, endLine } = binding;
  const otherwise = kind === "class" || kind === "type" ? "type" : "value";
  return { name, file: outline.path, line, endLine, kind: isCallable(binding) ? "function" : otherwise };
}

function spansOf(text: string, ranges: Passage["ranges"]): Span[] {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return ranges.map(({ line, endLine }) => ({
    start: starts[Math.max(0, line - 1)] ?? text.length,
    end: starts[endLine] ?? text.length,
  }));
}

/** The file's outline, with every use of a name in the passage. */
async function outlineWithUses(outliner: Outliner, passage: Passage): Promise<Outline | undefined> {
  const spans = spansOf(passage.text, [...passage.ranges, ...passage.nearby]);
  const overlaps = (other: Span): boolean => spans.some(({ start, end }) => start < other.end && other.start < end);
  const withParsed = await outliner.prepare(passage.file, passage.text, overlaps);
  return withParsed?.(({ outline, root }) => {
    const names = spans.flatMap(
      ({ start, end }) => outline.text.slice(start, end).match(/#?[A-Za-z_$][\w$]*[?!]?/g) ?? [],
    );
    const wanted = wantedBy({ names: names.flatMap((name) => [name, name.replace(/^#|[?!]$/g, "")]), stems: [] });
    const mentions = findMentions(outline, wanted).filter(({ index }) => overlaps({ start: index, end: index + 1 }));
    outline.uses = readUses(outline, root, mentions.slice(0, MOST_USES_IN_A_FILE)).filter(
      (use) => use.isCall || passage.ranges.some(({ line, endLine }) => line <= use.line && use.line <= endLine),
    );
    return outline;
  });
}

async function outlinesOf(outliner: Outliner, passages: readonly Passage[]): Promise<Outline[]> {
  const outlines: Outline[] = [];
  for (const passage of passages) {
    const outline = await outliner.attempt(passage.file, () => outlineWithUses(outliner, passage));
    if (outline) outlines.push(outline);
  }
  return outlines;
}

/** What the names in these passages stand for. Names from outside the repository are left out. */
export async function referencesIn(
  { outliner, openSnapshot }: IndexState,
  passages: readonly Passage[],
): Promise<Reference[]> {
  const [snapshot, outlines] = await Promise.all([openSnapshot(), outlinesOf(outliner, passages)]);
  for (const outline of outlines) snapshot.add(outline);
  const resolver = new Resolver(snapshot, { candidates: outlines, former: new Map(), mustBeCertain: false });
  const sites = outlines.flatMap((outline) => outline.uses.map((use) => ({ outline, use })));
  const references = await snapshot.settle(sites, (site): Reference[] => {
    const { outline, use } = site;
    const { meaning, targets } = targetsOf(resolver, site);
    const place = { name: use.name, file: outline.path, line: use.line, isCall: use.isCall };
    const definitions = targets.filter(isDefinition).map(definitionOf);
    if (definitions.length > 0) return [{ ...place, definitions }];
    const { expression } = use;
    const holder = expression.kind === "member" ? resolver.typeOf(outline, expression.of) : undefined;
    const isForeign = holder ? holder.kind === "foreign" : meaning.kind === "foreign";
    return isForeign || bindingsOf(meaning).length > 0 ? [] : [{ ...place, definitions }];
  });
  return references.flat();
}

/** What these files define under a name, which may be written as `Class.method`. */
export async function definitionsNamed(
  { openSnapshot }: IndexState,
  name: string,
  files: readonly string[],
): Promise<Definition[]> {
  const snapshot = await openSnapshot();
  const outlines = await snapshot.settle(unique(files), (file) => snapshot.outline(file));
  return outlines
    .flatMap((outline) => outline?.bindings ?? [])
    .filter((binding) => isNamed(binding, name))
    .filter((binding) => isDefinition(binding) && (isCallable(binding) || !isLocal(binding)))
    .map(definitionOf);
}
