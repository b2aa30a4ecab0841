import type { ChangedSymbol, Claim } from "./report.js";
/** The first and the last line of a definition. */
export type DefinitionRange = Readonly<{
    file: string;
    line: number;
    endLine: number;
}>;
/** `line` is the line of the name; for a removed definition, in the old version of the file. */
export type ImpactSymbol = ChangedSymbol & Readonly<{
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
    unanalysed: readonly Readonly<{
        file: string;
        reason: string;
    }>[];
}>;
/** An import or a call that no longer works. */
export type Break = Claim & Readonly<{
    /** The same for all that one change broke. `line` is null where the definition is gone; the first break then speaks for all. */
    cause: Readonly<{
        file: string;
        line: number | null;
        title: string;
        description: string;
    }>;
}>;
