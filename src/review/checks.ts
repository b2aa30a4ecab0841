import type { FileDiff } from "../change/file-diff.ts";
import type { Impact } from "../impact/impact.ts";
import { CHECKS, type Claim, type Finding } from "../report/report.ts";
import type { Masker } from "../secrets/masker.ts";
import { findingAt } from "./ground.ts";
import type { Session } from "./session.ts";

type Proof = Pick<Claim, "category" | "title" | "description" | "impact" | "file" | "line" | "endLine">;

const isAdded = ({ edits }: FileDiff, line: number): boolean =>
  edits.some(({ newStart, newCount }) => line >= newStart && line < newStart + newCount);

/** Secrets and conflict markers in added lines, and the callers that the call graph proved broken. */
export async function runChecks(session: Session, impact: Promise<Impact>): Promise<Finding[]> {
  const { allDiffs } = session.selection;
  const proofs: Proof[] = allDiffs.flatMap(conflictMarkers);
  for (const diff of allDiffs) proofs.push(...(await addedSecrets(diff, session.masker)));
  const claims = [
    ...proofs.map((proof): Claim => ({ severity: "critical", confidence: "high", ...proof, quote: null, fix: null })),
    ...(await impact).breaks.map((claim) => ({ ...claim, category: "broken-caller" })),
  ];
  const files = await session.source.show(claims.map((claim) => claim.file ?? ""));
  const diffAt = new Map(allDiffs.map((diff) => [diff.path, diff]));
  return claims.flatMap((claim) => {
    const path = claim.file ?? "";
    // A file of credentials is never shown, not even masked. A broken caller in an excluded file is not reported.
    if (!files.has(path) && !diffAt.has(path)) return [];
    const line = claim.line ?? 1;
    return findingAt(claim, files.get(path), { line, endLine: claim.endLine ?? line }, CHECKS, null);
  });
}

async function addedSecrets(diff: FileDiff, masker: Masker): Promise<Proof[]> {
  if (!diff.edits.some((edit) => edit.newCount > 0)) return [];
  const text = diff.newLines.join("\n");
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
