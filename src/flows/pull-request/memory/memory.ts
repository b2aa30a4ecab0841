import { z } from "zod";
import { byImportance } from "../../../finding/order.ts";
import { REVIEWER } from "../../../finding/schema.ts";
import { readMarker, writeMarker } from "../../../hosts/marker.ts";
import { abridge, isOpen, TRACKED, type Tracked } from "../../tracking/tracked.ts";
import { READ_FILES, type ReadFiles } from "./read-files.ts";

/** What the summary says of the runs so far, apart from their findings. */
const RECAP = z.object({
  head: z.string(),
  /** What the change does, in the words of the last review that saw all of it. */
  overview: z.string(),
  /** What a later review said of the files that it saw. */
  latest: z.string(),
  /** The reviewers of the last run that called a model. */
  reviewers: z.array(z.object(REVIEWER.shape).omit({ reason: true })),
  /** The cost of all runs. Null when a price is unknown. */
  costUsd: z.number().nonnegative().nullable(),
  /** The keys of the comments that were dealt with and got no answer, such as thanks or `/quorum review`. */
  handled: z.array(z.string()).optional(),
});
const MEMORY = RECAP.extend({ read: READ_FILES.optional(), findings: z.array(TRACKED) });

export type Recap = Readonly<z.infer<typeof RECAP>>;

/** What one run leaves for the next, in the summary's marker. */
export type Memory = Recap & Readonly<{ read?: ReadFiles | undefined; findings: readonly Tracked[] }>;

/** A comment holds about 65,000 characters on the strictest host, and the rest is for people. */
const SUMMARY_MARKER_ROOM = 44_000;
const TEXT_LENGTHS = [2000, 500, 160];

/** Undefined if the marker is damaged or of another version. The review then starts afresh. */
export const readMemory = (body: string): Memory | undefined =>
  MEMORY.safeParse(readMarker("summary", body)?.data).data;

/** The summary as it reads now, with another recap in its marker. */
export const withRecap = (body: string, memory: Memory, recap: Recap): string =>
  writeMarker("summary", { ...memory, ...recap }) + (readMarker("summary", body)?.rest ?? "");

/** The files that count as read, less those whose open findings are forgotten: the next run must find these again. */
export type ReadWithout = (forgotten: ReadonlySet<string | null>) => ReadFiles | undefined;

/** To fit, texts are cut first, and then the least important findings are forgotten. */
export function summaryMarker(recap: Recap, findings: readonly Tracked[], readWithout: ReadWithout): string {
  const ranked = findings.toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a)) || byImportance(a, b));
  let kept = ranked.length;
  for (let step = 0; ; step++) {
    const length = TEXT_LENGTHS[step] ?? Math.min(...TEXT_LENGTHS);
    if (step >= TEXT_LENGTHS.length) kept = Math.floor(kept * 0.8);
    const forgotten = ranked.slice(kept).filter(isOpen);
    const marker = writeMarker("summary", {
      ...recap,
      read: readWithout(new Set(forgotten.map(({ file }) => file))),
      findings: ranked.slice(0, kept).map((finding) => abridge(finding, length)),
    });
    if (marker.length <= SUMMARY_MARKER_ROOM || (kept === 0 && step >= TEXT_LENGTHS.length)) return marker;
  }
}

/** An inline comment knows its own findings, so they are not posted again even if the summary is lost. */
export const commentMarker = (findings: readonly Tracked[]): string =>
  writeMarker(
    "findings",
    findings.map((finding) => abridge(finding, 500)),
  );

export function readCommentMarker(body: string | null | undefined): { findings: Tracked[]; rest: string } | undefined {
  const marker = readMarker("findings", body);
  const findings = z.array(TRACKED).safeParse(marker?.data).data;
  return marker && findings && { findings, rest: marker.rest };
}
