import { linesOfFix } from "../../finding/fix-lines.ts";
import type { Finding } from "../../finding/report.ts";
import type { Session } from "../session.ts";
import { OMITTED } from "../source/omit-data.ts";

/** Takes away each fix that would damage its file. It runs before the merge, so that another reviewer's fix can stand in. */
export async function checkFixes({ source, index }: Session, findings: readonly Finding[]): Promise<Finding[]> {
  const files = await source.show(findings.flatMap(({ file, fix }) => (fix !== null && file) || []));
  async function check(finding: Finding): Promise<Finding> {
    const { file, line, quote, fix } = finding;
    const shown = files.get(file ?? "");
    if (!shown || line === null || quote === null || fix === null) return { ...finding, fix: null };
    // Loaded late, since most reviews have no fix to check.
    const { checkFix } = await import("../../code/fix/check-fix.ts");
    const { before, after } = linesOfFix(quote, fix);
    // With blank lines in place of its outputs, a notebook is JSON again.
    const lines = shown.newLines.map((text) => (text === OMITTED ? "" : text));
    const edit = { start: line - 1, end: line - 1 + before.length, after };
    const fixFlaw = await checkFix(shown.path, lines, edit, index.hasSyntaxError);
    return fixFlaw ? { ...finding, fix: null, fixFlaw } : finding;
  }
  return Promise.all(findings.map(check));
}
