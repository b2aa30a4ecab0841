import { z } from "zod";
import { shorten, sliceText } from "../../base/text/text.ts";
import { CODE_MARK } from "../../finding/identity/mark-schema.ts";
import type { Proof } from "../../finding/report.ts";
import { FINDING, type Finding } from "../../finding/schema.ts";

const TRACKING = z.object({
  state: z.enum(["open", "dismissed", "fixed"]),
  /** The commit in which its file and lines hold. */
  commit: z.string().regex(/^[0-9a-f]+$/),
  fixedIn: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .nullable(),
  mark: CODE_MARK,
  /** For a finding in a file that the change leaves alone: hashes of the changed code that may cause it. */
  causes: z.array(z.string()),
  /** It came back, and its thread is still resolved from when it was fixed. That is no dismissal. */
  isStillResolved: z.boolean(),
  /** It is dismissed because a reviewer's answer took it back. */
  isWithdrawn: z.boolean().optional(),
  /** It is dismissed because the team's file says so. */
  isTeamDismissed: z.boolean().optional(),
});

/** A finding that an earlier review reported. */
export type Tracked = Finding & Readonly<z.infer<typeof TRACKING>>;

export const TRACKED = TRACKING.extend(FINDING.shape);

/** The finding as a report has it. */
export const withoutTracking = (tracked: Tracked): Finding =>
  Object.fromEntries(Object.entries(tracked).filter(([key]) => !(key in TRACKING.shape))) as Finding;

/** A check names its places anew in each run. Their hashes tell what a dismissal covers, so more of those are kept. */
const MOST_PLACES = 50;
const MOST_PLACE_HASHES = 1000;

/** The finding as a marker keeps it, with no text longer than `length`. */
export function abridge(finding: Tracked, length: number): Tracked {
  const { description, impact, quote, fix, english } = finding;
  const short = (text: string): string => shorten(text, Math.min(length, 200));
  const fixFits = Math.max(quote?.length ?? 0, fix?.length ?? 0) <= length;
  return {
    ...finding,
    title: short(finding.title),
    category: short(finding.category),
    description: shorten(description, length),
    impact: impact && shorten(impact, length),
    english: english && { title: short(english.title), description: shorten(english.description, length) },
    quote: quote && sliceText(quote, 0, length),
    fix: fixFits ? fix : null,
    sources: finding.sources.map((source) => ({ ...source, title: short(source.title) })),
    alsoAt: finding.alsoAt.slice(0, MOST_PLACES),
    mark: { ...finding.mark, places: finding.mark.places?.slice(0, MOST_PLACE_HASHES) },
    excerpt: null,
    crossCheckNote: undefined,
    proof: finding.proof && abridgeProof(finding.proof, length),
  };
}

/** The test itself stays in its comment. A fix is kept whole or not at all, and without it the proof would read wrongly. */
function abridgeProof(proof: Proof, length: number): Proof | null {
  if (JSON.stringify(proof.edits).length > 3 * length) return null;
  return {
    ...proof,
    content: null,
    output: shorten(proof.output, length / 2),
    reason: proof.reason && shorten(proof.reason, length),
  };
}

export const isOpen = ({ state }: Tracked): boolean => state === "open";
