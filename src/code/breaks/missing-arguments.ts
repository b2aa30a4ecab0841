import { collapseSpaces, countOf, listOf, shorten } from "../../base/text/text.ts";
import type { Break } from "../../finding/impact.ts";
import { type Site, targetsOf } from "../impact/callers.ts";
import type { ChangedDefinition } from "../impact/changed-definitions.ts";
import {
  type Arguments,
  type Binding,
  containerName,
  isCallable,
  type Outline,
  type Parameter,
} from "../outline/outline.ts";
import { bindingsOf } from "../resolve/meaning.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { breakAt, isExcused } from "./break-at.ts";

export type SuspectCall = Readonly<{ site: Site; definition: ChangedDefinition; isTouched: boolean }>;

const isChecked = (outline: Outline): boolean => outline.language.certainty?.checkedAt(outline) !== undefined;

/** The parameters that a call gives no value for, though they have no default. */
function unfilled({ parameters = [] }: Binding, { count, keywords }: Arguments): Parameter[] {
  return parameters.filter(
    ({ name, isOptional, isRest, isKeywordOnly }, index) =>
      !isOptional && !isRest && (isKeywordOnly || index >= count) && !keywords.includes(name),
  );
}

export async function findMissingArguments(calls: readonly SuspectCall[], resolver: Resolver): Promise<Break[]> {
  const claims = await resolver.snapshot.settle(calls, (call) => {
    const { site, definition, isTouched } = call;
    const given = site.use.arguments;
    const [callee, overload] = definition.after;
    if (!given || given.hasSpread || !callee || overload || !isPlain(callee)) return [];
    const wasBroken = definition.before.every((old) =>
      unfilled(old, given).some((parameter) => isNeeded(parameter, old, site, resolver)),
    );
    const missing = unfilled(callee, given).filter((parameter) => isNeeded(parameter, callee, site, resolver));
    if (missing.length === 0 || (wasBroken && !isTouched) || isExcused(site.outline, site.use.line)) return [];
    return isOnlyCallee(callee, site, given, resolver) ? [tooFewArguments(site, callee, given, missing)] : [];
  });
  return claims.flat();
}

/** Its parameters are those that were read from its declaration. */
function isPlain({ isWrapped, kind, scope, outline, start, bodyStart }: Binding): boolean {
  const isMisread = outline.errors.some((error) => error.start <= bodyStart && error.end >= start);
  return !isWrapped && !isMisread && !(kind === "constructor" && scope.owner?.isWrapped);
}

function isOnlyCallee(callee: Binding, site: Site, given: Arguments, resolver: Resolver): boolean {
  const { targets } = targetsOf(resolver, site);
  // A class that merges with a function or a variable of its name may be called in other ways.
  const others = targets.filter((target) => target !== callee && target.kind !== "class" && target.kind !== "type");
  if (site.use.expression.kind === "self" || !targets.includes(callee) || others.length > 0) return false;
  if (callee.kind === "constructor") return targets.every(({ isWrapped }) => !isWrapped);
  if (callee.kind !== "method" || !containerName(callee)) return true;
  // The receiver may have been narrowed to another type, whose method of this name needs less.
  const isLenient = (other: Binding): boolean =>
    other.name === callee.name &&
    (other.kind === "field" || (other.kind === "method" && (other.isWrapped || unfilled(other, given).length === 0)));
  const { expression } = site.use;
  const receiver = expression.kind === "member" ? resolver.typeOf(site.outline, expression.of) : undefined;
  const isExact = receiver?.kind === "declared" && receiver.isExact;
  if (!isExact && resolver.snapshot.outliner.lacksFiles) return false;
  const rivals = isExact ? [callee.outline] : resolver.surroundings.candidates;
  return !rivals.some(({ bindings }) =>
    bindings.some((other) => isLenient(other) && (!isExact || containerName(other) === containerName(callee))),
  );
}

function isNeeded(parameter: Parameter, callee: Binding, { outline }: Site, resolver: Resolver): boolean {
  // JavaScript fills in undefined, which only a pattern cannot take.
  if (!isChecked(callee.outline) || !isChecked(outline)) return parameter.isPattern === true;
  return !mayBeVoid(parameter, callee.outline, resolver);
}

/** TypeScript lets a call leave out a parameter whose type includes `void`, also behind an alias or a type parameter. */
function mayBeVoid({ typeText = "", type }: Parameter, outline: Outline, resolver: Resolver): boolean {
  if (mentionsVoid(typeText)) return true;
  const choices = typeText.includes("|") ? (typeText.match(/(?<=\|\s*)[A-Z]\w*/g) ?? []) : [];
  const at = type && "at" in type ? type.at : outline.text.length;
  const types = [
    ...(type ? [type] : []),
    ...choices.map((name) => ({ kind: "name", name, at, isType: true }) as const),
  ];
  const isVoidable = (binding: Binding, depth: number): boolean => {
    if (binding.kind === "variable") return !binding.scope.owner || !isCallable(binding.scope.owner);
    if (binding.kind !== "type" || !binding.value) return false;
    const next = depth < 5 ? bindingsOf(resolver.resolve(binding.outline, binding.value)) : [];
    return (
      mentionsVoid(binding.outline.text.slice(binding.start, binding.end)) ||
      next.some((alias) => isVoidable(alias, depth + 1))
    );
  };
  return types.some((choice) =>
    bindingsOf(resolver.resolve(outline, choice)).some((binding) => isVoidable(binding, 0)),
  );
}

const mentionsVoid = (type: string): boolean => /\bvoid\b/.test(type.replace(/(=>|\):)\s*void\b|Promise<void>/g, ""));

function tooFewArguments(
  { outline, use }: Site,
  callee: Binding,
  given: Arguments,
  missing: readonly Parameter[],
): Break {
  const name = callee.kind === "constructor" ? (containerName(callee) ?? use.name) : use.name;
  const names = listOf(missing.map((parameter) => `\`${shorten(collapseSpaces(parameter.name), 40)}\``));
  const count = countOf(given.count + given.keywords.length, "argument");
  const them = missing.length > 1 ? "them" : "it";
  return breakAt(outline, use.line, {
    title: `The call of \`${name}\` has too few arguments`,
    description: `\`${name}\` (${callee.outline.path}:${callee.nameLine}) now requires ${names}, and this call passes ${count}. Pass ${them} here, or give ${them} a default.`,
    impact: "This call no longer compiles, or fails when it runs.",
    cause: {
      file: callee.outline.path,
      line: callee.nameLine,
      title: `Calls of \`${callee.kind === "constructor" ? name : callee.name}\` now have too few arguments`,
      description: `This definition now requires ${names}, which its callers do not pass. Give ${them} a default, or pass ${them} in each call.`,
    },
  });
}
