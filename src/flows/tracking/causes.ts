import { scopeOf } from "../../finding/identity/code-mark.ts";
import { digest } from "../../finding/identity/digest.ts";
import type { ChangedSymbol, Finding } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { versionDigest } from "./version-digest.ts";

/** A finding in a file that the change leaves alone is caused, and can be fixed, somewhere else. */
export type Causes = Readonly<{
  /** Hashes of the changed code that may cause the finding. Empty for one in a changed file. */
  of: (finding: Finding) => string[];
  /** Whether that code is still in the change as it was. */
  remains: (cause: string) => boolean;
}>;

const MOST_SUSPECTS = 10;

export async function traceCauses(change: Change, symbols: readonly ChangedSymbol[]): Promise<Causes> {
  const lines = await codeAfter(change).read(symbols.map(({ file }) => file));
  const versions = new Map(change.files.map((file) => [file.path, versionDigest([file])]));
  const causeOf = ({ file, line, name, change }: ChangedSymbol): string => {
    const scope = scopeOf(lines.get(file) ?? [], line - 1, 1);
    return change === "removed" || scope === null ? (versions.get(file) ?? "") : digest(file, name, scope);
  };
  const present = new Set([...versions.values(), ...symbols.map(causeOf)]);
  return {
    of({ file, line }) {
      if (versions.has(file ?? "")) return [];
      const calls = symbols.flatMap((symbol) =>
        symbol.callers
          .filter((call) => call.file === file)
          .map((call) => ({ symbol, away: Math.abs(call.line - (line ?? 0)) })),
      );
      const [nearest] = calls.sort((a, b) => a.away - b.away);
      // Without a call that leads there, any changed file may be the cause.
      return nearest ? [causeOf(nearest.symbol)] : [...versions.values()].slice(0, MOST_SUSPECTS);
    },
    remains: (cause) => present.has(cause),
  };
}

/** The files of the changed definitions that this file calls. */
export const filesCalledFrom = (file: string | null, symbols: readonly ChangedSymbol[]): string[] =>
  symbols.filter(({ callers }) => callers.some((call) => call.file === file)).map((symbol) => symbol.file);
