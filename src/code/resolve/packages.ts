import { groupBy, unique } from "../../base/collections.ts";
import { languageOf } from "../languages/languages.ts";
import { folderOf } from "../languages/paths.ts";
import { type Binding, homeOf, type Outline, qualifierOf, type Scope } from "../outline/outline.ts";
import { declared, fits, type Meaning, type Role } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

/** Names that the files of one package or namespace share. */
export class Packages {
  readonly #members = new Map<string, Binding[]>();
  readonly #ambient = new Map<string, string[]>();
  #inCandidates: Map<string, Binding[]> | undefined;
  #inFormer: Map<string, Binding[]> | undefined;

  constructor(private readonly resolver: Resolver) {}

  /** A name that the package lacks may be a package itself. */
  memberOf(packageName: string, name: string, role: Role): Meaning {
    return declared(this.#declaredIn(packageName, name, role)) ?? { kind: "package", name: `${packageName}.${name}` };
  }

  findInOwn(outline: Outline, scope: Scope, name: string, role: Role): Meaning | undefined {
    const { sharing, hasNestedPackages, hasFreeFileNames } = outline.language;
    if (sharing !== "packages") return undefined;
    const parts = qualifierOf(outline, scope).split(".");
    const enclosing = [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
    const folder = hasFreeFileNames ? folderOf(outline.path) : undefined;
    return this.#findInFirst(hasNestedPackages ? enclosing : [outline.packageName], name, role, folder);
  }

  findInAmbient({ path, language }: Outline, name: string, role: Role): Meaning | undefined {
    const { snapshot } = this.resolver;
    const packages = snapshot.remember(this.#ambient, path, () => language.ambientImports?.(path, snapshot) ?? []);
    return this.#findInFirst(packages, name, role);
  }

  #findInFirst(packages: readonly string[], name: string, role: Role, folder?: string): Meaning | undefined {
    for (const packageName of packages) {
      // The members of the types around a name have been looked at already, where they are visible at all.
      const isMember = ({ kind, scope }: Binding): boolean =>
        scope.owner !== undefined && (kind === "field" || kind === "method");
      const found = declared(this.#declaredIn(packageName, name, role, folder).filter((binding) => !isMember(binding)));
      if (found) return found;
    }
    return undefined;
  }

  /** Looks in the files that the search found, then in likely ones, then in the old versions of changed files. */
  #declaredIn(packageName: string, name: string, role: Role, folder?: string): Binding[] {
    const { snapshot, surroundings } = this.resolver;
    const isMeant = (binding: Binding): boolean =>
      binding.name === name && fits(binding, role) && homeOf(binding) === packageName;
    const byName = (outlines: Iterable<Outline>): Map<string, Binding[]> =>
      groupBy([...outlines].flatMap(sharedIn), (binding) => binding.name);
    return snapshot.remember(this.#members, [packageName, name, role, folder].join("\0"), () => {
      this.#inCandidates ??= byName(surroundings.candidates);
      this.#inFormer ??= byName(surroundings.former.values());
      const known = this.#inCandidates.get(name)?.filter(isMeant) ?? [];
      if (known.length > 0) return known;
      const likely = this.#likelyFiles(packageName, name, folder).flatMap((path) => snapshot.outline(path) ?? []);
      const found = likely.flatMap(sharedIn).filter(isMeant);
      return found.length > 0 ? found : (this.#inFormer.get(name)?.filter(isMeant) ?? []);
    });
  }

  /** Files that are named after the definition or after the class around it, or are in the package's folder. */
  #likelyFiles(packageName: string, name: string, folder = packageName.replace(/^\//, "")): string[] {
    const { snapshot } = this.resolver;
    const around = packageName.split(".").at(-1) ?? "";
    const named = [name, around].filter((word) => /^[A-Z]/.test(word)).flatMap(snapshot.withStem);
    const beside = snapshot.inFolder(folder).filter((path) => languageOf(path)?.hasFreeFileNames);
    return unique([...named, ...beside]).filter((path) => {
      const language = languageOf(path);
      const text = language?.sharing === "packages" ? snapshot.text(path) : undefined;
      if (!text?.includes(name) || !/^\w+$/.test(name)) return false;
      return (
        (language?.packageOf ? language.packageOf(path) === packageName : text.includes(around)) &&
        (language?.declares?.(name).test(text) ?? true)
      );
    });
  }
}

const sharedIn = ({ bindings, language }: Outline): Binding[] =>
  language.sharing === "packages"
    ? bindings.filter(({ kind, owner }) => !owner && !["import", "variable", "constructor", "namespace"].includes(kind))
    : [];
