import type { FileDiff } from "../change/file-diff.ts";
import type { Impact } from "../impact/impact.ts";
import { CHECKS, type Claim, type Finding } from "../report/report.ts";
import type { Masker } from "../secrets/masker.ts";
import { findingId } from "./finding.ts";
import { findingAt } from "./ground.ts";
import type { Session } from "./session.ts";

/** `evidence` tells two proofs apart whose lines look the same once masked. It goes into the id alone. */
export type Proof = Pick<Claim, "category" | "title" | "description" | "impact" | "file" | "line" | "endLine"> &
  Readonly<{ evidence?: string }>;

/** A minified line is not worth showing. */
const LONGEST_QUOTE = 2000;

const isAdded = ({ edits }: FileDiff, line: number): boolean =>
  edits.some(({ newStart, newCount }) => line >= newStart && line < newStart + newCount);

/** Secrets and conflict markers in added lines. It runs first, so that the masker knows each secret in every file. */
export async function scanAddedLines(diffs: readonly FileDiff[], masker: Masker): Promise<Proof[]> {
  const secrets: Proof[][] = [];
  for (const diff of diffs) secrets.push(await addedSecrets(diff, masker));
  return [...diffs.flatMap(conflictMarkers), ...secrets.flat()];
}

/** Those proofs, and the callers that the call graph proved broken, as findings. */
export async function runChecks({ proofs, source }: Session, impact: Promise<Impact>): Promise<Finding[]> {
  const breaks = (await impact).breaks.filter((claim) => source.isVisible(claim.file ?? ""));
  const claims: (Claim & Pick<Proof, "evidence">)[] = [
    ...proofs.map((proof) => ({ severity: "critical", confidence: "high", ...proof, quote: null, fix: null }) as const),
    ...breaks.map((claim) => ({ ...claim, category: "broken-caller" })),
  ];
  // A file of credentials is not among these: it is never shown, not even masked.
  const files = await source.show(claims.map((claim) => claim.file ?? ""));
  return claims.map(({ evidence, ...claim }) => {
    const line = claim.line ?? 1;
    const file = files.get(claim.file ?? "");
    const shown = (file?.newLines[line - 1]?.length ?? 0) > LONGEST_QUOTE ? undefined : file;
    const finding = findingAt(claim, shown, { line, endLine: claim.endLine ?? line }, CHECKS, null);
    return evidence ? { ...finding, id: findingId({ ...finding, quote: evidence }) } : finding;
  });
}

/** The file with its other lines blank, but for the few above an edit that may hold a secret's name or header. */
function addedText({ newLines, edits }: FileDiff): string {
  const lines = Array<string>(newLines.length).fill("");
  for (const { newStart, newCount } of edits) {
    for (let at = Math.max(0, newStart - 3); at < newStart - 1 + newCount; at++) lines[at] = newLines[at] ?? "";
  }
  return lines.join("\n");
}

async function addedSecrets(diff: FileDiff, masker: Masker): Promise<Proof[]> {
  if (!diff.edits.some((edit) => edit.newCount > 0)) return [];
  const text = addedText(diff);
  const secrets = (await masker.scan(text)).filter((secret) => secret.certain);
  const old = secrets.length > 0 ? diff.oldLines.join("\n") : "";
  const proofs = new Map<number, Proof>();
  let [line, counted] = [1, 0];
  for (const { name, start, value } of secrets) {
    line += text.slice(counted, start).split("\n").length - 1;
    counted = start;
    const touched = value.split("\n").some((_, offset) => isAdded(diff, line + offset));
    if (!touched || old.includes(value) || proofs.has(line)) continue;
    proofs.set(line, {
      category: "secret",
      evidence: value,
      title: `Secret in the code: ${name}`,
      description:
        "This change adds a credential. Read it from the environment or a secret store, and revoke it if it has been pushed.",
      impact: "Anyone who can read the repository or its history can use it.",
      file: diff.path,
      line,
      endLine: null,
    });
  }
  return [...proofs.values()];
}

/** A row of `=` alone underlines a heading, so only the outer markers count. In Markdown, a code block may show them. */
function conflictMarkers(diff: FileDiff): Proof[] {
  const isMarkdown = /\.mdx?$/i.test(diff.path);
  const proofs: Proof[] = [];
  let [isInside, isExample] = [false, false];
  diff.newLines.forEach((text, index) => {
    if (isMarkdown && !isInside && /^(```|~~~)/.test(text)) isExample = !isExample;
    const marker = /^(<{7}|>{7}) \S/.exec(text)?.[1];
    if (!marker || isExample) return;
    const closesConflict = isInside && marker.startsWith(">");
    isInside = marker.startsWith("<") && isAdded(diff, index + 1);
    if (closesConflict || !isAdded(diff, index + 1)) return;
    proofs.push({
      category: "conflict-marker",
      title: "Merge conflict marker left in the file",
      description: "Git's conflict marker is still here. Keep the right side of the conflict, and delete the markers.",
      impact: "The file holds the marker as if it were content, so it will not parse or will read wrongly.",
      file: diff.path,
      line: index + 1,
      endLine: null,
    });
  });
  return proofs;
}
