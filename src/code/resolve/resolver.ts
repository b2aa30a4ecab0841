import { unique } from "../../base/collections.ts";
import { type Binding, type Expression, isCallable, type Outline, UNKNOWN } from "../outline/outline.ts";
import type { Snapshot } from "../snapshot.ts";
import { findOption } from "./components.ts";
import { bindingsOf, declared, FOREIGN, type Meaning, type Role, type Surroundings, whileOpen } from "./meaning.ts";
import { Members } from "./members.ts";
import { Modules } from "./modules.ts";
import { Packages } from "./packages.ts";
import { findInScopes, selfAt } from "./scopes.ts";

/** Ends cycles that pass through no binding, and chains too long to trust. */
const MAX_DEPTH = 60;

/** Tells what expressions stand for, in one tree. Call it inside `snapshot.settle`. */
export class Resolver {
  readonly modules: Modules;
  readonly packages: Packages;
  readonly members: Members;
  readonly #aliases = new Map<Binding, Meaning>();
  readonly #types = new Map<Binding, Meaning>();
  /** The bindings being looked through. Meeting one again is a cycle. */
  readonly #open = new Set<Binding>();
  #depth = 0;

  constructor(
    readonly snapshot: Snapshot,
    readonly surroundings: Surroundings,
  ) {
    this.modules = new Modules(this);
    this.packages = new Packages(this);
    this.members = new Members(this);
  }

  /** The declaration that an expression names, seen through imports. */
  resolve(outline: Outline, expression: Expression, role: Role = "value"): Meaning {
    if (this.#depth > MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    try {
      return this.#resolve(outline, expression, role);
    } finally {
      this.#depth--;
    }
  }

  /** What has the members of an expression: for a variable, its type. */
  typeOf(outline: Outline, expression: Expression, role: Role = "value"): Meaning {
    const meaning = this.resolve(outline, expression, role);
    const bindings = bindingsOf(meaning);
    const holder =
      bindings.find(({ annotation }) => annotation) ?? bindings.findLast(({ value }) => value) ?? bindings[0];
    if (!holder || hasOwnMembers(holder) || bindings.some(({ kind }) => kind === "class")) return meaning;
    if (this.surroundings.mustBeCertain && bindings.length > 1) return UNKNOWN;
    return this.#typeOfBinding(holder);
  }

  /** Replaces imports by what they stand for. One name may be imported several times, or declared as well. */
  follow(meaning: Meaning, role: Role = "value"): Meaning {
    const bindings = bindingsOf(meaning);
    if (!bindings.some(({ kind }) => kind === "import")) return meaning;
    const targets = bindings.map((binding): Meaning => {
      if (binding.kind !== "import") return { kind: "declared", bindings: [binding] };
      const target = this.#through(this.#aliases, binding, () =>
        this.resolve(binding.outline, binding.value ?? UNKNOWN),
      );
      // An import statement is the place of its own failure, not each use of it.
      return target.kind === "missing" && binding.isStatement ? UNKNOWN : target;
    });
    const [first = UNKNOWN] = targets;
    if (targets.length === 1) return first;
    const modules = targets.filter(({ kind }) => kind === "module");
    if (this.surroundings.mustBeCertain && modules.length < targets.length) return UNKNOWN;
    const all = declared(unique(targets.flatMap(bindingsOf)));
    return (role === "callee" ? (all ?? modules[0]) : (modules[0] ?? all)) ?? first;
  }

  isOpen(binding: Binding): boolean {
    return this.#open.has(binding);
  }

  #resolve(outline: Outline, expression: Expression, role: Role): Meaning {
    switch (expression.kind) {
      case "name":
        return findInScopes(this, outline, expression.name, expression.at, expression.isType ? "type" : role);
      case "declared": {
        const { scope, name } = expression.binding;
        return this.follow({ kind: "declared", bindings: scope.bindings.get(name) ?? [] });
      }
      case "member": {
        const { of, name } = expression;
        const option = of.kind === "self" ? findOption(outline, name) : undefined;
        return this.members.find(this.typeOf(outline, of), name, role) ?? option ?? UNKNOWN;
      }
      case "call":
        return this.#resultOf(outline, expression.callee);
      case "module":
        return this.modules.resolve(outline, expression.specifier);
      case "self":
        return selfAt(this, outline, expression.at);
      case "super": {
        const [base] = bindingsOf(selfAt(this, outline, expression.at)).flatMap((type) => this.members.basesOf(type));
        return base?.kind === "declared" ? { ...base, isExact: true } : (base ?? FOREIGN);
      }
      case "unknown":
        return UNKNOWN;
    }
  }

  #resultOf(outline: Outline, callee: Expression): Meaning {
    const meaning = this.modules.valueOf(this.resolve(outline, callee, "callee"));
    const bindings = bindingsOf(meaning);
    if (bindings.some(({ kind }) => kind === "class" || kind === "type")) {
      const types = bindings.filter((binding) => !isCallable(binding));
      if (types.length === bindings.length) return { kind: "declared", bindings: types, isExact: true };
    }
    const called = bindings.filter((binding) => isCallable(binding) || binding.kind === "field");
    if (called[0] && !(this.surroundings.mustBeCertain && called.length > 1)) return this.#typeOfBinding(called[0]);
    // A foreign class makes foreign objects, but a foreign function may hand back ours.
    return !bindings.length && meaning.kind !== "unknown" && "name" in callee && /^[A-Z]/.test(callee.name)
      ? FOREIGN
      : UNKNOWN;
  }

  #typeOfBinding(binding: Binding): Meaning {
    const { outline, annotation, value } = binding;
    return this.#through(this.#types, binding, () => {
      const type = annotation ? this.typeOf(outline, annotation) : this.typeOf(outline, value ?? UNKNOWN);
      return type.kind === "missing" ? UNKNOWN : type;
    });
  }

  #through(known: Map<Binding, Meaning>, binding: Binding, look: () => Meaning): Meaning {
    if (this.#open.has(binding)) return UNKNOWN;
    return whileOpen(this.#open, binding, () => this.snapshot.remember(known, binding, look));
  }
}

function hasOwnMembers({ kind, inner, value, annotation, bases }: Binding): boolean {
  const isOpaque = value === undefined || value.kind === "unknown";
  if (kind === "constant") return annotation === undefined && isOpaque && (inner?.bindings.size ?? 0) > 0;
  return kind === "namespace" || (kind === "type" && (isOpaque || bases.length > 0));
}
