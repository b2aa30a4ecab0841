import { byImportance } from "./order.ts";
import { type Finding, isAtLeast, type Proof, type ProofEdit } from "./report.ts";

export const NO_TEST: Proof = {
  status: "not-run",
  reason: null,
  file: null,
  content: null,
  command: [],
  folder: "",
  output: "",
  edits: [],
  neighbours: 0,
};

/** Stands where a confirming reviewer's name would. */
const A_TEST = "a test";
/** The paragraph that the cross-check adds to a finding which it lowers to `info`. */
const LOWERING = /(^|\n\n)The cross-check by [^\n]*$/;

export const isReproduced = ({ proof }: Pick<Finding, "proof">): boolean => proof?.status === "reproduced";

/** The most important warnings and worse, with those that the cross-check lowered. A built-in check needs no test. */
export const worthProving = <F extends Finding>(findings: readonly F[]): F[] =>
  findings
    .filter(
      ({ support, severity, originalSeverity }) =>
        support !== "checked" && isAtLeast(originalSeverity ?? severity, "warning"),
    )
    .sort(byImportance);

/** Whether every edit of the tested fix has been made in these files. */
export function hasTestedFix({ proof }: Finding, files: ReadonlyMap<string, readonly string[]>): boolean {
  const asLines = (text: string): string => `\n${text.replaceAll("\r\n", "\n").replace(/\n$/, "")}\n`;
  const isMade = ({ file, quote, fix }: ProofEdit): boolean => {
    const text = asLines(files.get(file)?.join("\n") ?? "");
    const [before, after] = [asLines(quote), asLines(fix)];
    return (fix === "" || text.includes(after)) && (after.includes(before) || !text.includes(before));
  };
  return proof !== null && proof.edits.length > 0 && proof.edits.every(isMade);
}

/** Whether the finding's own fix, with no other edit, is the one that was tested. */
export function isFixTested({ proof, file, quote, fix }: Finding): boolean {
  const [edit, another] = proof?.edits ?? [];
  return edit?.file === file && edit.quote === quote && edit.fix === fix && !another;
}

/** A reproduced finding counts as confirmed, has its first severity again, and takes the tested fix of its own lines. */
export function withProof<F extends Finding>(finding: F, proof: Proof): F {
  if (proof.status !== "reproduced") return isReproduced(finding) ? finding : { ...finding, proof };
  const { file, line, quote, support, description, crossCheck } = finding;
  const [edit, another] = proof.edits;
  const isOwnFix = edit?.file === file && edit.line === line && edit.quote === quote && !another;
  return {
    ...finding,
    proof,
    severity: finding.originalSeverity ?? finding.severity,
    originalSeverity: null,
    // The run has settled the cross-check's doubt, which would otherwise let the finding through a gate.
    ...(crossCheck !== "confirmed" && { crossCheck: null, crossCheckNote: undefined }),
    ...(crossCheck === "downgraded" && { description: description.replace(LOWERING, "") }),
    ...(support === "single" && { support: "verified", confirmedBy: A_TEST }),
    // Another fix has not been tested, so it is no longer offered beside this one.
    ...(edit && { fix: isOwnFix ? edit.fix : null, fixFlaw: undefined }),
  };
}

/** A tested fix that is more, or elsewhere, than the finding's own lines. It takes the place of the finding's `fix`. */
export const otherEdits = (finding: Finding): readonly ProofEdit[] =>
  isFixTested(finding) ? [] : (finding.proof?.edits ?? []);

export const hasFix = (finding: Finding): boolean => finding.fix !== null || otherEdits(finding).length > 0;

/** The test that passes once the finding's fix is applied, if there is one. */
export const testOf = ({ proof }: Finding): Readonly<{ file: string; content: string }> | undefined =>
  proof?.file && proof.content && proof.edits.length > 0 ? { file: proof.file, content: proof.content } : undefined;
