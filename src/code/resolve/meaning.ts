import type { Binding, Outline } from "../outline/outline.ts";

/** What an expression stands for. A class also stands for its instances. */
export type Meaning = Readonly<
  | {
      kind: "declared";
      bindings: readonly Binding[];
      /** An instance of this very class, and not of one derived from it. */
      isExact?: boolean;
    }
  | { kind: "module"; path: string }
  /** `isGuess`: a word that nothing declares, which may as well be a variable that cannot be seen. */
  | { kind: "package"; name: string; isGuess?: boolean }
  /** Certainly not there: an export of a module, or without a name the module itself. */
  | { kind: "missing"; module: string; name?: string }
  /** From outside the repository. */
  | { kind: "foreign" }
  | { kind: "unknown" }
>;

export const FOREIGN = { kind: "foreign" } as const;

export const declared = (bindings: readonly Binding[] | undefined): Meaning | undefined =>
  bindings?.length ? { kind: "declared", bindings } : undefined;

export const bindingsOf = (meaning: Meaning | undefined): readonly Binding[] =>
  meaning?.kind === "declared" ? meaning.bindings : [];

export const isFound = (meaning: Meaning | undefined): boolean =>
  meaning?.kind === "declared" || meaning?.kind === "module";

/** Keeps `item` in `open` while `look` runs, so that meeting it again shows a cycle. */
export function whileOpen<Item, T>(open: Set<Item>, item: Item, look: () => T): T {
  open.add(item);
  try {
    return look();
  } finally {
    open.delete(item);
  }
}

/** What a name must be to fit where it stands. */
export type Role = "type" | "value" | "callee";

export function fits({ kind, outline }: Binding, role: Role): boolean {
  const isData = kind === "variable" || kind === "field" || kind === "constant";
  if (role === "callee") return !(isData && outline.language.hasSeparateMethods);
  return role === "value" || kind === "class" || kind === "type" || kind === "namespace" || kind === "import";
}

/** The definitions that a lookup may use besides those that it reaches through imports. */
export type Surroundings = Readonly<{
  /** The files that hold a wanted name. */
  candidates: readonly Outline[];
  /** The old versions of changed files, so that the callers of what is gone are still found. */
  former: ReadonlyMap<string, Outline>;
  /** Guess nothing, and tell what is certainly missing. */
  mustBeCertain: boolean;
}>;
