import type { Claim } from "../../finding/report.ts";

export type AlertKind = "CAUTION" | "WARNING" | "NOTE";

/** How one code host's Markdown differs from another's. Links lead into one repository. */
export type Dialect = Readonly<{
  /** The host's name, as people write it. */
  name: string;
  /** The most characters that the host takes in one comment. */
  bodyLimit: number;
  /** Sets Markdown off in a coloured box, or as near to that as the host can. */
  alert: (kind: AlertKind, markdown: string) => string;
  commitUrl: (commit: string) => string;
  /** The address of lines as they stand in one commit, which later pushes cannot move. */
  linesUrl: (commit: string, file: string, lines: Pick<Claim, "line" | "endLine">) => string;
  /** The language of a code block that replaces this many commented lines on a click. Undefined if there is none. */
  suggestionLanguage: (lineCount: number) => string | undefined;
  /**
   * The last pass over a comment, for anything that this host would act on and `text.ts` does not escape.
   * An edited comment passes twice, so a second pass must change nothing.
   */
  escape: (body: string) => string;
}>;
