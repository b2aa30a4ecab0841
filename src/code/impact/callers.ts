import { groupBy } from "../../base/collections.ts";
import {
  type Arguments,
  type Binding,
  containerName,
  type Expression,
  isCallable,
  lastName,
  type Outline,
  type Use,
} from "../outline/outline.ts";
import { bindingsOf, type Meaning } from "../resolve/meaning.ts";
import { isSameType } from "../resolve/members.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Candidates } from "../search/candidates.ts";

export type Site = Readonly<{ outline: Outline; use: Use }>;

/** Names of several words that standard libraries use, so that being rare in a repository proves nothing. */
const STANDARD_NAME =
  /^(to|as|is|into|from|has|get|set|add|remove|for|find|index|last|starts|ends|flat|read|write|value|hash|compare|unwrap|each|query|append|create)_?(string|str|json|array|list|dict|map|ref|mut|iter|empty|each|of|with|index|last|all|code|to|or|line|lines|file|item|value|key|type|name|time|attribute|child|element|selector|event_?listener|own_?property|[a-z])$|^__/i;

const plain = (name = ""): string => name.replace(/[_@#$]/g, "").toLowerCase();
const hasSeveralWords = (name: string): boolean => /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(name);

/** The declarations that a use names. A call of a class names its constructor too. */
export function targetsOf(resolver: Resolver, { outline, use }: Site): { meaning: Meaning; targets: Binding[] } {
  const role = use.isCall ? "callee" : "value";
  const meaning = resolver.resolve(outline, use.expression, role);
  const named = bindingsOf(use.isCall || use.expression.kind === "name" ? resolver.modules.valueOf(meaning) : meaning);
  const constructors = use.isCall ? resolver.members.constructorsOf(named) : [];
  const all =
    use.expression.kind === "super" || use.expression.kind === "self" ? constructors : [...named, ...constructors];
  const fitting = all.filter((binding) => takes(binding, use.arguments));
  return { meaning, targets: outline.language.hasOverloads && fitting.some(isCallable) ? fitting : [...all] };
}

function takes({ parameters }: Binding, given: Arguments | undefined): boolean {
  if (!parameters || !given || parameters.some(({ isRest }) => isRest)) return true;
  return given.count <= parameters.length && given.count >= parameters.filter(({ isOptional }) => !isOptional).length;
}

/** The uses of each target, in all candidate files. */
export async function findSites(
  { resolver, outlines }: Candidates,
  targets: ReadonlySet<Binding>,
): Promise<Map<Binding, Site[]>> {
  const methods = [...targets].filter(({ kind }) => kind === "method");
  const overridden = await resolver.snapshot.settle(methods, (method) => resolver.members.overriddenBy(method));
  const methodsByName = groupBy(
    methods.map((method, index) => ({ method, overridden: overridden[index] ?? [] })),
    ({ method }) => method.name,
  );
  const namesakes = groupBy(
    outlines.flatMap(({ bindings }) =>
      bindings.filter(({ kind, name }) => (kind === "method" || kind === "field") && methodsByName.has(name)),
    ),
    ({ name }) => name,
  );

  const sites = outlines.flatMap((outline) => outline.uses.map((use) => ({ outline, use })));
  const reached = await resolver.snapshot.settle(sites, (site) => {
    const { outline, use } = site;
    const named = targetsOf(resolver, site).targets;
    const sameName = methodsByName.get(use.name) ?? [];
    const receiver = sameName.length > 0 ? resolver.typeOf(outline, receiverOf(use)) : undefined;
    const indirect = sameName.filter(({ method, overridden }) =>
      named.length > 0
        ? overridden.some((base) => named.includes(base)) && mayBe(resolver, receiver, method)
        : isOpenTo(resolver, receiver, method) &&
          isLikely(site, method, [...overridden, ...targets], namesakes.get(use.name) ?? []),
    );
    return [...named.filter((binding) => targets.has(binding)), ...indirect.map(({ method }) => method)];
  });
  const pairs = sites.flatMap((site, index) => (reached[index] ?? []).map((target) => ({ site, target })));
  return new Map(
    [...groupBy(pairs, ({ target }) => target)].map(([target, group]) => [target, group.map(({ site }) => site)]),
  );
}

const receiverOf = ({ expression, at }: Use): Expression =>
  expression.kind === "member" ? expression.of : { kind: "self", at };

/** Whether an object of the receiver's type can be one of the class that holds the method. */
function mayBe(resolver: Resolver, receiver: Meaning | undefined, method: Binding): boolean {
  if (receiver?.kind !== "declared" || receiver.isExact) return false;
  const bases = resolver.members.supertypesFor(method);
  return receiver.bindings.some((type) => bases.some((base) => isSameType(base, type)));
}

/** The receiver's type is unknown, or the method extends a type from outside the repository. */
function isOpenTo(resolver: Resolver, receiver: Meaning | undefined, method: Binding): boolean {
  if (receiver?.kind === "unknown" || (receiver?.kind === "package" && receiver.isGuess)) return true;
  return method.owner !== undefined && resolver.members.typesOf(method).every(({ kind }) => kind === "variable");
}

/** Where the receiver's type is unknown, a call counts only if the names leave little doubt. */
function isLikely(
  { outline, use }: Site,
  method: Binding,
  family: readonly Binding[],
  namesakes: readonly Binding[],
): boolean {
  const { expression } = use;
  if (expression.kind !== "member" || outline.language !== method.outline.language) return false;
  if (outline.language.hasOverloads && !takes(method, use.arguments)) return false;
  const receiver = expression.of.kind === "call" ? expression.of.callee : expression.of;
  if (plain(lastName(receiver)) === plain(containerName(method))) return true;
  const isOnlyOne = namesakes.every((other) => family.includes(other));
  return use.isCall && isOnlyOne && hasSeveralWords(use.name) && !STANDARD_NAME.test(use.name);
}
