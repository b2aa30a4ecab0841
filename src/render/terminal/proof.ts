import { splitLines } from "../../base/text/text.ts";
import { otherEdits } from "../../finding/proof.ts";
import type { Finding } from "../../finding/report.ts";
import { printableLine } from "../log-text.ts";
import { commandOf, describeProof, failureLines } from "../proof.ts";
import { fixFrame } from "./code-frame.ts";
import { hang, prose } from "./layout.ts";
import { pathFrom, placeFrom } from "./paths.ts";
import { paint, type Screen } from "./screen.ts";

type View = Screen & Readonly<{ folder: string; hints: boolean }>;

const MOST_OUTPUT_LINES = 12;

const indented = (line: string): string => `    ${printableLine(line.replaceAll("\t", "    "))}`.trimEnd();

/** The command and the assertion that failed. The test, and a try that proved nothing, show only `inFull`. */
export function proofLines(finding: Finding, view: View, inFull: boolean): string[] {
  const { proof } = finding;
  if (!proof) return [];
  const label = (text: string): string => paint(view, "bold", text);
  const verdict = hang(view, "  ", `${label("Proof:")} ${prose(view, printableLine(describeProof(proof)))}`);
  if (!proof.file || !(inFull || proof.status === "reproduced")) return verdict;
  const test = `  ${label("Test:")} ${printableLine(pathFrom(view.folder, proof.file))}`;
  const way = view.hints ? `quorum show ${printableLine(finding.id)}` : "--format markdown";
  return [
    ...otherEdits(finding).flatMap((edit) => [
      `  ${label("Tested fix,")} at ${placeFrom(view.folder, edit)}:`,
      ...fixFrame(view, edit),
    ]),
    ...verdict,
    indented(`$ ${commandOf(proof)}`),
    ...failureLines(proof, inFull ? Infinity : MOST_OUTPUT_LINES).map((line) => paint(view, "red", indented(line))),
    ...(inFull
      ? [test, ...splitLines(proof.content ?? "").map(indented)]
      : [`${test} ${paint(view, "dim", `(${way})`)}`]),
  ];
}
