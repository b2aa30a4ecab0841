import { groupBy, unique } from "../../base/collections.ts";
import { type Binding, type Expression, homeOf, lastName, type Outline, UNKNOWN } from "../outline/outline.ts";
import { bindingsOf, declared, FOREIGN, fits, type Meaning, type Role, whileOpen } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

const qualifiedName = (binding: Binding): string => [homeOf(binding), binding.name].filter(Boolean).join(".");

/** Its overloads may be spread over the base classes. */
const isOverloaded = (member: Binding | undefined): boolean =>
  member?.kind === "method" && member.outline.language.hasOverloads === true;

/** The members of classes, objects, modules and packages, inherited ones included. */
export class Members {
  readonly #ancestors = new Map<Binding, Meaning[]>();
  readonly #asking = new Set<Binding>();
  #detached: Map<string, Binding[]> | undefined;

  constructor(private readonly resolver: Resolver) {}

  find(holder: Meaning, name: string, role: Role = "value"): Meaning | undefined {
    const { modules, packages } = this.resolver;
    if (holder.kind === "module") return modules.exportOf(holder.path, name, role);
    if (holder.kind === "package") return packages.memberOf(holder.name, name, role);
    if (holder.kind !== "declared") return undefined;
    const isMeant = (member: Binding): boolean => fits(member, role) && !this.resolver.isOpen(member);
    const found = this.#search(holder.bindings, (type) => this.#own(type, name, role).filter(isMeant));
    return found && this.resolver.follow(found, role);
  }

  /** A class without a constructor of its own has that of its base. */
  constructorsOf(types: readonly Binding[]): readonly Binding[] {
    const own = (type: Binding): Binding[] =>
      [...(type.inner?.bindings.values() ?? [])].flat().filter(({ kind }) => kind === "constructor");
    return bindingsOf(
      this.#search(
        types.filter(({ kind }) => kind === "class"),
        own,
      ),
    );
  }

  /** The types that a member is declared in or for. */
  typesOf({ outline, owner, scope }: Binding): readonly Binding[] {
    if (owner) return bindingsOf(this.resolver.typeOf(outline, owner));
    return scope.owner ? [scope.owner] : [];
  }

  /** The methods of base types and interfaces through which a call may reach this one. */
  overriddenBy(method: Binding): Binding[] {
    const isAlike = ({ parameters, outline }: Binding): boolean =>
      !outline.language.hasOverloads || parameters?.length === method.parameters?.length;
    return this.supertypesFor(method)
      .flatMap((base) => this.#own(base, method.name, "callee"))
      .filter(isAlike);
  }

  /** The types that an object with this method can pass for. */
  supertypesFor(method: Binding): Binding[] {
    const types = this.typesOf(method);
    const stated = [...types, method].flatMap((type) => this.ancestorsOf(type)).flatMap(bindingsOf);
    if (!method.outline.language.hasImplicitInterfaces || !method.owner) return stated;
    const has = ([name, [wanted]]: [string, Binding[]]): boolean =>
      bindingsOf(this.find({ kind: "declared", bindings: types }, name)).some(
        ({ parameters }) => parameters?.length === wanted?.parameters?.length,
      );
    const interfaces = this.resolver.surroundings.candidates
      .flatMap(({ bindings }) =>
        bindings.filter(({ kind, inner }) => kind === "type" && inner?.bindings.has(method.name)),
      )
      .filter(({ inner }) => [...(inner?.bindings ?? [])].every(has));
    return [...stated, ...interfaces];
  }

  basesOf(type: Binding): Meaning[] {
    if (this.#asking.has(type)) return [];
    // In Rust it is the blocks of methods that name a type's traits.
    const methods = type.outline.bindings.filter(({ owner }) => lastName(owner) === type.name);
    const resolve = (base: Expression): Meaning =>
      this.resolver.modules.valueOf(this.resolver.typeOf(type.outline, base));
    return whileOpen(this.#asking, type, () => [type, ...methods].flatMap(({ bases }) => bases).map(resolve));
  }

  /** Nearest first. */
  ancestorsOf(type: Binding): Meaning[] {
    if (this.#asking.has(type)) return [];
    return this.resolver.snapshot.remember(this.#ancestors, type, () => {
      const seen = new Set([type]);
      const ancestors: Meaning[] = [];
      for (const known of seen) {
        const bases = this.basesOf(known);
        ancestors.push(...bases);
        for (const base of bases.flatMap(bindingsOf)) seen.add(base);
      }
      return ancestors;
    });
  }

  #search(types: readonly Binding[], pick: (type: Binding) => Binding[]): Meaning | undefined {
    const own = types.flatMap(pick);

    if (own.length > 0 && !isOverloaded(own[0])) return declared(unique(own));
    const found = [...own];
    for (const ancestor of types.flatMap((type) => this.ancestorsOf(type))) {
      // A base that cannot be seen may have the member too, and come first.
      if (ancestor.kind !== "declared" && this.resolver.surroundings.mustBeCertain) return UNKNOWN;
      const isHidden = ({ parameters }: Binding): boolean =>
        found.some((near) => near.parameters?.length === parameters?.length);
      found.push(
        ...bindingsOf(ancestor)
          .flatMap(pick)
          .filter((member) => !isHidden(member)),
      );
      if (found.length > 0 && !isOverloaded(found[0])) break;
    }
    return declared(unique(found)) ?? declared(types.flatMap((type) => this.#former(type)).flatMap(pick));
  }

  /** The old versions of a type and its bases, for members that were removed. */
  #former(type: Binding): Binding[] {
    return [type, ...this.ancestorsOf(type).flatMap(bindingsOf)].flatMap((current) => {
      const former = this.resolver.surroundings.former.get(current.outline.path);
      return former?.bindings.filter((old) => old.name === current.name && old.kind === current.kind) ?? [];
    });
  }

  #own(type: Binding, name: string, role: Role): Binding[] {
    const inside =
      type.inner?.bindings
        .get(name)
        ?.filter(({ kind }) => kind !== "variable" && !(kind === "constructor" && name === type.name)) ?? [];
    // Assignments to a field declare it only where nothing else does.
    const defined = inside.filter(({ kind }) => kind !== "field");
    if (defined.length > 0) return defined;
    if (inside.length > 0 && role !== "callee") return inside;
    const isShared = type.outline.language.hasNestedPackages;
    const elsewhere = isShared ? this.resolver.packages.memberOf(qualifiedName(type), name, "value") : FOREIGN;
    const outside = [...bindingsOf(elsewhere), ...this.#detachedFrom(type, name)];
    return outside.length > 0 ? outside : inside;
  }

  /** Methods that are declared outside their type, as in Go and Rust. */
  #detachedFrom(type: Binding, name: string): Binding[] {
    const { candidates, former } = this.resolver.surroundings;
    const detachedIn = (outline: Outline): Binding[] => outline.bindings.filter(({ owner }) => owner);
    this.#detached ??= groupBy([...candidates, ...former.values()].flatMap(detachedIn), (method) => method.name);
    const beside = type.outline.bindings.filter((binding) => binding.owner && binding.name === name);
    const methods = unique([...beside, ...(this.#detached.get(name) ?? [])]).filter(
      (method) => lastName(method.owner) === type.name && this.typesOf(method).some((owner) => isSameType(owner, type)),
    );
    const current = methods.filter(({ outline }) => former.get(outline.path) !== outline);
    return current.length > 0 ? current : methods;
  }
}

/** True also for the old and the new version of a type. */
export const isSameType = (a: Binding, b: Binding): boolean => a.name === b.name && a.outline.path === b.outline.path;
