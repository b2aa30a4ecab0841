import {
  type Binding,
  isContainer,
  type Outline,
  type Scope,
  scopeAt,
  scopesFrom,
  UNKNOWN,
} from "../outline/outline.ts";
import { findInTemplate, findUnimported } from "./components.ts";
import { declared, FOREIGN, fits, isFound, type Meaning, type Role, whileOpen } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

type Lookup = Readonly<{ resolver: Resolver; outline: Outline; name: string; at: number; role: Role }>;

/** What a plain name means at an offset: the nearest declaration, then whatever the language brings in unasked. */
export function findInScopes(resolver: Resolver, outline: Outline, name: string, at: number, role: Role): Meaning {
  const inTemplate = findInTemplate(resolver, outline, name, at);
  if (inTemplate) return inTemplate;
  const lookup = { resolver, outline, name, at, role };
  const scopes = [...scopesFrom(scopeAt(outline, at))];
  for (const scope of scopes) {
    const found = findInScope(lookup, scope);
    if (found) return resolver.follow(found, role);
  }
  return (
    resolver.packages.findInOwn(outline, scopes[0] ?? outline.top, name, role) ??
    findInWildcards(lookup, scopes) ??
    resolver.packages.findInAmbient(outline, name, role) ??
    declared(resolver.surroundings.former.get(outline.path)?.top.bindings.get(name)?.filter(isDefinition)) ??
    findUnimported(resolver, outline, name, role) ??
    resolver.modules.findGlobal(outline, name) ??
    FOREIGN
  );
}

const isDefinition = ({ kind }: Binding): boolean => kind !== "method" && kind !== "import";

function findInScope(lookup: Lookup, scope: Scope): Meaning | undefined {
  const { resolver, outline, name, role } = lookup;
  const visible = scope.bindings.get(name)?.filter((binding) => isVisible(binding, lookup));
  const { owner } = scope;
  if (visible?.length) {
    const isLocal = outline.language.hasOrderedLocals && visible.at(-1)?.kind === "variable";
    // The last assignment may be in a branch that is not taken.
    return declared(isLocal && !resolver.surroundings.mustBeCertain ? visible.slice(-1) : preferValues(visible, role));
  }
  if (!owner || !outline.language.hasImplicitSelf) return undefined;
  // The name of a base class is not looked for among the members that it brings.
  if (isContainer(owner) && lookup.at >= owner.bodyStart)
    return resolver.members.find(declared([owner]) ?? UNKNOWN, name, role);
  const isInBody = owner.owner && lookup.at >= owner.bodyStart;
  return isInBody ? resolver.members.find(resolver.typeOf(outline, owner.owner), name, role) : undefined;
}

/** A type and a value may share a name. */
function preferValues(bindings: Binding[], role: Role): Binding[] {
  const values = bindings.filter(({ kind }) => kind !== "type");
  return role !== "type" && values.length > 0 && bindings[0]?.scope.parent ? values : bindings;
}

function isVisible(binding: Binding, { resolver, outline, at, role }: Lookup): boolean {
  const { kind, scope, end } = binding;
  const { hasImplicitSelf, hasOrderedLocals } = outline.language;
  if (kind === "constructor" || binding.owner || resolver.isOpen(binding)) return false;
  if (kind === "namespace") return outline.language.sharing !== "packages";
  if (kind === "method" || kind === "field") {
    const isInBody = at >= (scope.owner?.bodyStart ?? 0);
    return hasImplicitSelf === true && isInBody && fits(binding, role);
  }
  if (kind !== "variable") return fits(binding, role) && !isHiddenInClass(binding, at);
  // Type parameters are declared as variables, and are the only ones that a type can mean.
  if (role === "type") return /^[A-Z]/.test(binding.name) && binding.value === undefined;
  return fits(binding, role) && !(hasOrderedLocals && scope.parent && at < end) && !isHiddenInClass(binding, at);
}

/** Without an implicit self, the methods of a class do not see the names in its body. */
const isHiddenInClass = ({ scope, outline, kind }: Binding, at: number): boolean =>
  scope.owner?.kind === "class" &&
  kind !== "variable" &&
  !outline.language.hasImplicitSelf &&
  scopeAt(outline, at) !== scope;

const openScopes = new Set<Scope>();

function findInWildcards({ resolver, outline, name, role }: Lookup, scopes: readonly Scope[]): Meaning | undefined {
  // The path of a wildcard is itself a name, which must not be looked for through that wildcard.
  for (const scope of scopes.filter((candidate) => candidate.wildcards.length > 0 && !openScopes.has(candidate))) {
    const sources = whileOpen(openScopes, scope, () => scope.wildcards.map((path) => resolver.typeOf(outline, path)));
    const found = sources.map((source) => resolver.members.find(source, name, role)).findLast(isFound);
    if (found) return found;
  }
  return undefined;
}

/** The type that `this` stands for at an offset. */
export function selfAt(resolver: Resolver, outline: Outline, at: number): Meaning {
  for (const scope of scopesFrom(scopeAt(outline, at))) {
    const { owner, parent } = scope;
    if (owner?.owner) return resolver.typeOf(outline, owner.owner);
    if (owner && isContainer(owner) && owner.kind !== "constant") return { kind: "declared", bindings: [owner] };
    if (owner?.kind === "method" || owner?.kind === "constructor")
      return declared(parent?.owner && [parent.owner]) ?? UNKNOWN;
    if (scope.kind === "method" && parent?.owner?.kind !== "method") break;
  }
  return UNKNOWN;
}
