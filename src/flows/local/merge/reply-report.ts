import { findingOf } from "../../../finding/finding.ts";
import { CHECKS, type Report } from "../../../finding/report.ts";
import { readReply } from "../../../review/reply/read-reply.ts";

/** A reply that was made elsewhere, as the report of its one reviewer. What it read and what it cost are unknown. */
export function reportOfReply(name: string, text: string): Report {
  // A reply proves nothing, whatever its file is called.
  const reviewer = name === CHECKS ? `${name} (reply)` : name;
  const reading = readReply(text);
  const failure = "failure" in reading ? reading.failure : null;
  const { summary, claims, malformed } =
    "failure" in reading ? (reading.partial ?? { summary: "", claims: [], malformed: [] }) : reading;
  const usage = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: null, ms: 0 };
  return {
    schemaVersion: 1,
    status: failure ? "failed" : "reviewed",
    skipReason: null,
    summary,
    findings: claims.map((claim) => findingOf({ ...claim, file: tidyPath(claim.file) }, reviewer, null)),
    dropped: malformed.map((reason) => ({
      title: "A malformed finding",
      file: null,
      line: null,
      reviewer,
      cause: "malformed",
      reason,
    })),
    reviewers: [{ name: reviewer, status: failure ? "failed" : "ok", reason: failure, ...usage }],
    coverage: { reviewed: [], notReviewed: [] },
    symbols: [],
    notices: [],
    changedLines: 0,
    ms: 0,
  };
}

const tidyPath = (path: string | null): string | null => path?.replaceAll("\\", "/").replace(/^(\.\/)+/, "") || null;
