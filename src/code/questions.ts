import type { DefinitionRange, Impact } from "../finding/impact.ts";
import type { Place } from "../finding/report.ts";
import type { FileDiff } from "../git/change/file-diff.ts";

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
  /** For the check of a fix, whose text is in no tree. Undefined where it cannot be told. */
  hasSyntaxError: (path: string, text: string) => Promise<boolean | undefined>;
}>;
