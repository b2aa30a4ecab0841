import type { Files } from "../languages/language.ts";
import { languageOf } from "../languages/languages.ts";
import { contains, type Outline, UNKNOWN } from "../outline/outline.ts";
import { wordPattern } from "../outline/read-uses.ts";
import { FOREIGN, isFound, type Meaning, type Role, whileOpen } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

/** What one file offers to another: modules and their exports. */
export class Modules {
  readonly #resolved = new Map<string, Meaning>();
  readonly #exports = new Map<string, Meaning>();
  readonly #asking = new Set<string>();
  readonly #withFormer: Files;

  constructor(private readonly resolver: Resolver) {
    const { snapshot, surroundings } = resolver;
    const { has, text, withStem, inFolder, complain } = snapshot;
    const hadOrHas = (path: string): boolean => has(path) || surroundings.former.has(path);
    this.#withFormer = { has: hadOrHas, text, withStem, inFolder, complain };
  }

  resolve({ path: from, language }: Pick<Outline, "path" | "language">, specifier: string): Meaning {
    const { snapshot, surroundings } = this.resolver;
    const { mustBeCertain, former } = surroundings;
    return snapshot.remember(this.#resolved, `${from}\0${specifier}`, () => {
      const ask = (files: Files): string | undefined =>
        language.resolveModule?.({ specifier, from, files, mustBeCertain });
      if (language.sharing === "packages") return { kind: "package", name: ask(snapshot) ?? specifier };
      const path = ask(snapshot) ?? (former.size > 0 ? ask(this.#withFormer) : undefined);
      if (path !== undefined) return { kind: "module", path };
      return mustBeCertain ? { kind: "missing", module: specifier } : FOREIGN;
    });
  }

  /** A CommonJS module may itself be a function or a class. */
  valueOf(meaning: Meaning): Meaning {
    const outline = meaning.kind === "module" ? this.#outline(meaning.path) : undefined;
    const own = outline?.exports.get("=");
    return outline && own ? this.resolver.resolve(outline, own.value) : meaning;
  }

  exportOf(path: string, name: string, role: Role): Meaning {
    const key = `${path}\0${name}\0${role}`;
    // A cycle of re-exports adds nothing.
    if (this.#asking.has(key)) return { kind: "missing", module: path, name };
    const look = (): Meaning => whileOpen(this.#asking, key, () => this.#findExport(path, name, role));
    // An answer from the middle of a cycle is not the whole answer.
    return this.#asking.size === 0 ? this.resolver.snapshot.remember(this.#exports, key, look) : look();
  }

  #outline(path: string): Outline | undefined {
    const { snapshot, surroundings } = this.resolver;
    return snapshot.has(path) ? snapshot.outline(path) : surroundings.former.get(path);
  }

  #findExport(path: string, name: string, role: Role): Meaning {
    const outline = this.#outline(path);
    const former = this.resolver.surroundings.former.get(path);
    const own = outline && this.#ownExport(outline, name, role);
    if (own) return own;
    const passedOn = outline ? this.#passedOn(outline, name, role) : [];
    const found = passedOn.find(isFound) ?? this.#submodule(path, name);
    if (found) return found;
    const old = former && (this.#ownExport(former, name, role) ?? this.#passedOn(former, name, role).find(isFound));
    if (old) return old;
    const isMissing = outline && passedOn.every((meaning) => meaning.kind === "missing") && isClosed(outline, name);
    return isMissing ? { kind: "missing", module: path, name } : UNKNOWN;
  }

  #ownExport(outline: Outline, name: string, role: Role): Meaning | undefined {
    const { resolver } = this;
    const listed = outline.exports.get(name);
    const whole = outline.exports.get("=");
    let found: Meaning | undefined;
    if (outline.language.sharing === "modules") {
      const bindings = outline.top.bindings.get(name)?.filter((binding) => !binding.owner && !resolver.isOpen(binding));
      found = bindings?.length ? resolver.follow({ kind: "declared", bindings }, role) : undefined;
    } else if (listed) found = resolver.resolve(outline, listed.value);
    else if (name === "default" && (whole || outline.isCommonJs))
      found = this.valueOf({ kind: "module", path: outline.path });
    else if (whole) found = resolver.members.find(resolver.typeOf(outline, whole.value), name) ?? UNKNOWN;
    // The export is there. If what it names is not, that is this module's own fault.
    return found?.kind === "missing" ? UNKNOWN : found;
  }

  /** What each `export *` has under this name. Of a hundred such modules, only those that may have it are parsed. */
  #passedOn(outline: Outline, name: string, role: Role): Meaning[] {
    const { language } = outline;
    const sources =
      language.sharing === "modules" ? outline.top.wildcards : outline.reexports.map(({ value }) => value);
    if (name === "default" || sources.length === 0) return [];
    const word = wordPattern([name]);
    return sources.map((source) => {
      const holder = this.resolver.typeOf(outline, source);
      if (holder.kind !== "module") return this.resolver.members.find(holder, name) ?? UNKNOWN;
      const text = this.resolver.snapshot.text(holder.path);
      const mayHaveIt = text !== undefined && (word.test(text) || language.forwarding?.test(text));
      if (mayHaveIt || this.resolver.surroundings.former.has(holder.path))
        return this.exportOf(holder.path, name, role);
      return text === undefined ? UNKNOWN : { kind: "missing", module: holder.path, name };
    });
  }

  #submodule(path: string, name: string): Meaning | undefined {
    const language = languageOf(path);
    const specifier = language?.submodule?.(path, name);
    const found = language && specifier ? this.resolve({ path, language }, specifier) : undefined;
    return isFound(found) ? found : undefined;
  }

  /** A name that nothing declares or imports: another crate, or the start of a package's name. */
  findGlobal(outline: Outline, name: string): Meaning | undefined {
    if (outline.language.sharing === "packages") return { kind: "package", name, isGuess: !/^[A-Z]/.test(name) };
    const found = outline.language.hasGlobalModules ? this.resolve(outline, name) : undefined;
    return isFound(found) ? found : undefined;
  }
}

/** Whether a name that the outline lacks is certainly not exported. */
function isClosed(outline: Outline, name: string): boolean {
  const { language, text, errors } = outline;
  if (!language.certainty || language.certainty.isOpen(outline, name)) return false;
  if (errors.length === 0) return true;
  // The grammar may have lost an export, or only stumbled over some new syntax inside a definition.
  const isNearError = (at: number): boolean => errors.some((error) => contains(error, at));
  const lostExport = [...text.matchAll(/\bexport\b/g)].some(({ index }) => isNearError(index));
  return (
    language.sharing === "exports" &&
    !lostExport &&
    !new RegExp(`\\bexport\\b[^=(;]*${wordPattern([name]).source}`).test(text)
  );
}
