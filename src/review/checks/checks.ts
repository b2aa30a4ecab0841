import { holdsCredentials, TEST_FILE } from "../../base/files/file-kinds.ts";
import { judgeCredentialsFile } from "../../base/secrets/credential-files.ts";
import type { Masker } from "../../base/secrets/masker.ts";
import type { Secret } from "../../base/secrets/secret.ts";
import { findingId } from "../../finding/identity/identity.ts";
import { CHECKS, type Claim, type Finding } from "../../finding/report.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { findingAt } from "../ground/ground.ts";
import type { Session } from "../session.ts";
import { addedLinesOf } from "../source/hunks.ts";
import { findConflictMarkers } from "./conflict-markers.ts";

/** `evidence` tells two hits apart whose lines look the same once masked. It goes into the id alone. */
export type CheckHit = Pick<
  Claim,
  "confidence" | "category" | "title" | "description" | "impact" | "file" | "line" | "endLine"
> &
  Readonly<{ evidence?: string }>;

/** A minified line is not worth showing. */
const LONGEST_QUOTE = 2000;

/** How far from an edit the lines may stand that tell what a value is: its name, a key's header, a Secret's kind. */
const CONTEXT_LINES = 30;

/** What is only likely has a category of its own, by which the gate and the reports tell it from a proof. */
const rated = (category: string, isProven: boolean): Pick<CheckHit, "category" | "confidence"> =>
  isProven ? { category, confidence: "high" } : { category: `likely-${category}`, confidence: "medium" };

/** Secrets and conflict markers in added lines. It runs first, so that the masker knows each secret in every file. */
export async function scanAddedLines(diffs: readonly FileDiff[], masker: Masker): Promise<CheckHit[]> {
  const secrets: CheckHit[][] = [];
  for (const diff of diffs) secrets.push(await addedSecrets(diff, masker));
  return [...diffs.flatMap(conflictMarkers), ...secrets.flat()];
}

/** Those hits, and the callers that the call graph proved broken, as findings. */
export async function runChecks({ hits, source, impact }: Session): Promise<Finding[]> {
  const { breaks } = await impact;
  const claims: (Claim & Pick<CheckHit, "evidence">)[] = [
    ...hits.map((hit) => ({ severity: "critical", ...hit, alsoAt: [], quote: null, fix: null }) as const),
    ...breaks.map((claim) => ({ ...claim, category: "broken-caller" })),
  ];
  // A file of credentials is not among these: it is never shown, not even masked.
  const files = await source.show(claims.map((claim) => claim.file ?? ""));
  return claims.map(({ evidence, ...claim }) => {
    const line = claim.line ?? 1;
    const file = files.get(claim.file ?? "");
    const shown = (file?.newLines[line - 1]?.length ?? 0) > LONGEST_QUOTE ? undefined : file;
    const finding = findingAt({ ...claim, reviewer: CHECKS, lens: null }, shown, {
      line,
      endLine: claim.endLine ?? line,
    });
    return evidence ? { ...finding, id: findingId({ ...finding, quote: evidence }) } : finding;
  });
}

/** The file with the lines blank that are far from any edit. */
function textAroundEdits({ newLines, edits }: FileDiff): string {
  const lines = Array<string>(newLines.length).fill("");
  for (const { newStart, newCount } of edits) {
    const end = Math.min(lines.length, newStart + newCount + CONTEXT_LINES);
    for (let at = Math.max(0, newStart - CONTEXT_LINES); at < end; at++) lines[at] = newLines[at] ?? "";
  }
  return lines.join("\n");
}

/** The secrets that are findings. Where two rules match the same text, the surer one stands. */
async function reportedSecrets(text: string, path: string, masker: Masker): Promise<Secret[]> {
  const found = await masker.scan(text, path);
  const all = holdsCredentials(path) ? judgeCredentialsFile(text, path, found) : found;
  const secrets: Secret[] = [];
  for (const secret of all.filter(({ certainty }) => certainty !== "possible").sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.start + last.value.length) secrets.push(secret);
    else if (last.certainty === "likely" && secret.certainty === "proven") secrets.splice(-1, 1, secret);
  }
  return secrets;
}

async function addedSecrets(diff: FileDiff, masker: Masker): Promise<CheckHit[]> {
  const { path } = diff;
  if (!diff.edits.some((edit) => edit.newCount > 0)) return [];
  const text = textAroundEdits(diff);
  const secrets = await reportedSecrets(text, path, masker);
  if (secrets.length === 0) return [];
  const added = addedLinesOf(diff);
  const old = new Set((await reportedSecrets(diff.oldLines.join("\n"), path, masker)).map(({ value }) => value));
  const hits: CheckHit[] = [];
  let [line, counted] = [1, 0];
  for (const { name, start, value, certainty } of secrets) {
    line += text.slice(counted, start).split("\n").length - 1;
    counted = start;
    if (old.has(value) || !value.split("\n").some((_, offset) => added.has(line + offset))) continue;
    // Tests of TLS and of signatures come with keys that were made for them and open nothing.
    const isProven = certainty === "proven" && !(name === "private key" && TEST_FILE.test(path));
    hits.push({
      ...rated("secret", isProven),
      evidence: value,
      title: `Secret in the code: ${name}`,
      description: `This change adds ${isProven ? "a credential" : "what looks like a credential"}. ${
        holdsCredentials(path) ? "Keep this file out of git" : "Read it from the environment or a secret store"
      }, and revoke the credential if it has been pushed.`,
      impact: "Anyone who can read the repository or its history can use it.",
      file: path,
      line,
      endLine: null,
    });
  }
  return hits;
}

const conflictMarkers = (diff: FileDiff): CheckHit[] =>
  findConflictMarkers(diff, addedLinesOf(diff)).map(({ line, isProven }) => ({
    ...rated("conflict-marker", isProven),
    title: "Merge conflict marker left in the file",
    description: "Git's conflict marker is still here. Keep the right side of the conflict, and delete the markers.",
    impact: "The file holds the marker as if it were content, so it will not parse or will read wrongly.",
    file: diff.path,
    line,
    endLine: null,
  }));
