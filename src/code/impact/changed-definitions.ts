import { groupBy } from "../../base/collections.ts";
import type { ChangedSymbol } from "../../finding/report.ts";
import type { Edit, FileDiff } from "../../git/change/file-diff.ts";
import { isWholeComponent } from "../components/declare-component.ts";
import { languageOf } from "../languages/languages.ts";
import { type Fingerprint, fingerprintOf } from "../outline/fingerprint.ts";
import {
  type Binding,
  containerName,
  isCallable,
  isContainer,
  isLocal,
  lastName,
  type Outline,
  qualifierOf,
  scopesFrom,
} from "../outline/outline.ts";
import type { Outliner, WithParsed } from "../outline/outliner.ts";
import type { Parsed } from "../outline/read-outline.ts";
import { wordPattern } from "../outline/read-uses.ts";
import type { IsNeeded } from "../outline/skim.ts";

/** One definition in both trees. It may take several declarations: overloads, or a getter and its setter. */
export type ChangedDefinition = Readonly<{
  change: ChangedSymbol["change"];
  before: readonly Binding[];
  after: readonly Binding[];
  /** It lives on in another file, so it is worth a word only if something still looks for it here. */
  hasMoved?: boolean;
}>;

export type FileOutlines = Readonly<{ diff: FileDiff; before: Outline | undefined; after: Outline | undefined }>;

type Unit = Readonly<{ key: string; bindings: readonly Binding[]; fingerprint: Fingerprint; memberCount: number }>;
type Comparison = FileOutlines & Readonly<{ changed: ChangedDefinition[]; removed: Unit[]; added: Unit[] }>;

/** A body that no edit touches is the same in both versions, so neither needs it parsed. */
function isEdited(lines: readonly string[], edits: readonly Edit[], side: "old" | "new"): IsNeeded {
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const offsetOf = (line: number): number => starts[line - 1] ?? Number.POSITIVE_INFINITY;
  const runs = edits.map((edit) => [edit[`${side}Start`], edit[`${side}Count`]] as const);
  return ({ start, end }) => runs.some(([first, count]) => offsetOf(first) < end && offsetOf(first + count) > start);
}

export async function findChangedDefinitions(
  diffs: readonly FileDiff[],
  outliner: Outliner,
): Promise<{ definitions: ChangedDefinition[]; files: FileOutlines[] }> {
  const comparisons: Comparison[] = [];
  const compareAll = async (files: readonly FileDiff[]): Promise<void> => {
    for (const diff of files) {
      const comparison = await outliner.attempt(diff.path, () => compareFile(diff, outliner));
      if (comparison) comparisons.push(comparison);
    }
  };
  await compareAll(diffs.filter((diff) => diff.before && languageOf(diff.before.path)));
  // A new file matters here only as the place that a definition may have moved to.
  const removed = comparisons.flatMap((comparison) => comparison.removed);
  const removedName = wordPattern(removed.map(({ bindings }) => bindings[0]?.name ?? ""));
  await compareAll(diffs.filter((diff) => !diff.before && diff.newLines.some((line) => removedName.test(line))));

  const added = groupBy(
    comparisons.flatMap((comparison) => comparison.added),
    ({ key }) => key,
  );
  const gone = removed.flatMap((old): ChangedDefinition[] => {
    const places = old.key === "default" ? [] : (added.get(old.key) ?? []);
    const moved = places.find((unit) => !changeOf(old, unit)) ?? (places.length === 1 ? places[0] : undefined);
    const change = moved && changeOf(old, moved);
    return [
      { change: "removed", before: old.bindings, after: [], hasMoved: moved !== undefined },
      ...(moved && change ? [{ change, before: old.bindings, after: moved.bindings }] : []),
    ];
  });
  return { definitions: [...comparisons.flatMap(({ changed }) => changed), ...gone], files: comparisons };
}

async function compareFile(diff: FileDiff, outliner: Outliner): Promise<Comparison | undefined> {
  const prepare = (path: string, side: "old" | "new"): Promise<WithParsed | undefined> =>
    outliner.prepare(path, diff[`${side}Lines`].join("\n"), isEdited(diff[`${side}Lines`], diff.edits, side));
  const withOld = diff.before && (await prepare(diff.before.path, "old"));
  const withNew = diff.after && (await prepare(diff.after.path, "new"));
  if (withOld && withNew) return withOld((before) => withNew((after) => compare(diff, before, after)));
  if (withOld && !diff.after) return withOld((before) => compare(diff, before, undefined));
  return withNew && !diff.before ? withNew((after) => compare(diff, undefined, after)) : undefined;
}

function compare(diff: FileDiff, before: Parsed | undefined, after: Parsed | undefined): Comparison {
  const result: Comparison = {
    diff,
    before: before?.outline,
    after: after?.outline,
    changed: [],
    removed: [],
    added: [],
  };
  const isRenamed = diff.before?.path !== diff.after?.path;
  const [oldGroups, newGroups] = [definitionsOf(before), definitionsOf(after)];
  for (const key of new Set([...oldGroups.keys(), ...newGroups.keys()])) {
    const [olds = [], news = []] = [oldGroups.get(key), newGroups.get(key)];
    if ([olds, news].some(areNamesakes)) continue;
    if (!isRenamed && sourceOf(before, olds) === sourceOf(after, news)) continue;
    const [oldUnits, newUnits] = [unitsOf(key, before, olds), unitsOf(key, after, news)];
    for (const old of pairUp(oldUnits, isRenamed ? [] : newUnits, result.changed)) {
      if (!after || !isLostInError(old, after.outline)) result.removed.push(old);
    }
    result.added.push(...newUnits);
  }
  return result;
}

/** Locals of several callbacks, as in a file of tests, share a name and nothing else. */
const areNamesakes = (bindings: readonly Binding[]): boolean =>
  new Set(bindings.map(({ scope }) => scope)).size > 1 && bindings.every(isLocal);

/** Takes each old unit's partner out of `news`, and returns the old ones that have none. */
function pairUp(olds: readonly Unit[], news: Unit[], changed: ChangedDefinition[]): Unit[] {
  const pairBy = (unpaired: readonly Unit[], isPair: (old: Unit, unit: Unit) => boolean): Unit[] =>
    unpaired.filter((old) => {
      const index = news.findIndex((unit) => isPair(old, unit));
      const [partner] = index < 0 ? [] : news.splice(index, 1);
      const change = partner && changeOf(old, partner);
      if (partner && change) changed.push({ change, before: old.bindings, after: partner.bindings });
      return !partner;
    });
  return pairBy(
    pairBy(olds, (old, unit) => changeOf(old, unit) !== "signature"),
    () => true,
  );
}

function changeOf(old: Unit, now: Unit): ChangedSymbol["change"] | undefined {
  if (old.fingerprint.signature !== now.fingerprint.signature) return "signature";
  // Changed and removed members speak for themselves. A new one has no callers, but may override or be required.
  return old.fingerprint.body === now.fingerprint.body && old.memberCount >= now.memberCount ? undefined : "body";
}

/** A syntax error can swallow a definition that is still there. */
const isLostInError = ({ bindings }: Unit, { errors, text }: Outline): boolean =>
  errors.length > 0 && bindings.some(({ name }) => wordPattern([name]).test(text));

const isPublic = (binding: Binding): boolean => binding.outline.language.isPublic?.(binding) ?? true;

function isReported(binding: Binding): boolean {
  const { kind, scope, owner } = binding;
  if (!isCallable(binding) && (!isContainer(binding) || kind === "namespace")) return false;
  // What is declared inside a function is a part of that function's body.
  const owners = [...scopesFrom(scope)].flatMap((around) => around.owner ?? []);
  if (owners.length > 0) return scope.owner !== undefined && owners.every(isContainer);
  return kind === "function" || kind === "class" || owner !== undefined || isPublic(binding);
}

function definitionsOf(parsed: Parsed | undefined): Map<string, Binding[]> {
  const keyOf = (binding: Binding): string =>
    [qualifierOf({ ...binding.outline, packageName: "" }, binding.scope), lastName(binding.owner), binding.name]
      .filter(Boolean)
      .join(".");
  return groupBy(parsed?.outline.bindings.filter(isReported) ?? [], keyOf);
}

/** Whether other modules can use it is a part of its signature, though the word may stand elsewhere. */
const visibilityOf = (binding: Binding): string => (containerName(binding) || isPublic(binding) ? "" : "private ");

const sourceOf = (parsed: Parsed | undefined, bindings: readonly Binding[]): string =>
  bindings.map((binding) => visibilityOf(binding) + parsed?.nodes.get(binding)?.text).join("\0");

/** The members that are definitions of their own. A type is its members, so it keeps them. */
function membersOf(binding: Binding): Binding[] {
  const { kind, inner, outline } = binding;
  if (isWholeComponent(binding)) return outline.bindings.filter((other) => other !== binding && isReported(other));
  return kind === "type" ? [] : [...(inner?.bindings.values() ?? [])].flat().filter(isReported);
}

function unitsOf(key: string, parsed: Parsed | undefined, bindings: readonly Binding[]): Unit[] {
  if (!parsed || bindings.length === 0) return [];
  const groups = parsed.outline.language.hasOverloads ? bindings.map((binding) => [binding]) : [bindings];
  return groups.map((group) => {
    const prints = group.map((binding) => {
      const { signature, body } = fingerprintOf(parsed, binding, membersOf(binding));
      return { signature: visibilityOf(binding) + signature, body };
    });
    const joined = (part: keyof Fingerprint): string => prints.map((print) => print[part]).join("\n");
    return {
      key,
      bindings: group,
      memberCount: group.flatMap(membersOf).length,
      fingerprint: { signature: joined("signature"), body: joined("body") },
    };
  });
}
