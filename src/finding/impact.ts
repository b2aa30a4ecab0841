import type { FileDiff } from "../git/change/file-diff.ts";
import type { ChangedSymbol, Claim, Place } from "./report.ts";

/** The first and the last line of a definition. */
export type DefinitionRange = Readonly<{ file: string; line: number; endLine: number }>;

/** `line` is the line of the name; for a removed definition, in the old version of the file. */
export type ImpactSymbol = ChangedSymbol &
  Readonly<{
    /** The class, object or namespace of a member. */
    container?: string;
    before?: DefinitionRange;
    /** A removed definition has none. */
    after?: DefinitionRange;
  }>;

export type Impact = Readonly<{
  /** Every changed definition, with or without callers. */
  symbols: readonly ImpactSymbol[];
  /** Imports and calls that the change certainly breaks. */
  breaks: readonly Break[];
  /** Files that could not be analysed, or only in part. */
  unanalysed: readonly Readonly<{ file: string; reason: string }>[];
}>;

/** Some lines of a file of the reviewed tree, with the whole text that they stand in. */
export type Passage = Readonly<{
  file: string;
  text: string;
  ranges: readonly Omit<DefinitionRange, "file">[];
  /** Further lines, of which only the calls matter. */
  nearby: readonly Omit<DefinitionRange, "file">[];
}>;

export type Definition = DefinitionRange &
  Readonly<{
    name: string;
    kind: "function" | "type" | "value";
    /** No parser found it: a line only looks like its definition. */
    isGuess?: boolean;
  }>;

/** One use of a name. It has no definitions if the index cannot tell what it stands for. */
export type Reference = Place & Readonly<{ name: string; isCall: boolean; definitions: readonly Definition[] }>;

/** Answers "used where?" and "defined where?" for the reviewed tree. It knows nothing of masking or exclusions. */
export type CodeIndex = Readonly<{
  analyze: (diffs: readonly FileDiff[]) => Promise<Impact>;
  /** All uses of what `file` defines as `name` or as `Class.name`. */
  callers: (file: string, name: string) => Promise<Place[]>;
  references: (passages: readonly Passage[]) => Promise<Reference[]>;
  definitions: (name: string, files: readonly string[]) => Promise<Definition[]>;
}>;

/** An import or a call that no longer works. */
export type Break = Claim &
  Readonly<{
    /** The same for all that one change broke. `line` is null where the definition is gone; the first break then speaks for all. */
    cause: Readonly<{ file: string; line: number | null; title: string; description: string }>;
  }>;
