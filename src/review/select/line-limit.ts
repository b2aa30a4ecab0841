import { groupBy } from "../../base/collections.ts";
import { countOf, formatNumber } from "../../base/text/text.ts";
import type { NotReviewed, Report } from "../../finding/report.ts";
import { changedLinesOf, type FileDiff } from "../../git/change/file-diff.ts";
import type { Settings } from "../../settings/options/table.ts";
import { gather } from "../gather/gather.ts";
import type { Lead } from "../gather/leads/lead.ts";
import { assign, callOf } from "../panel/panel.ts";
import type { Session } from "../session.ts";
import { unread } from "./leave-out.ts";
import { editsBetween } from "./split-edits.ts";

/** A file that is not read to its end, and how many of its changed lines are. */
type Waiting = Readonly<{ diff: FileDiff; linesRead: number }>;

/** Whole files in the given order, as many as fit. If the first is past the limit by itself, it gets the room that is left. */
function nextPortion(waiting: readonly Waiting[], limit: number): { taken: FileDiff[]; left: Waiting[] } {
  const part = ({ diff, linesRead }: Waiting, lines: number): FileDiff => ({
    ...diff,
    edits: editsBetween(diff.edits, linesRead, linesRead + lines),
  });
  const taken: FileDiff[] = [];
  const left: Waiting[] = [];
  let room = limit;
  for (const file of waiting) {
    const lines = changedLinesOf(file.diff.edits) - file.linesRead;
    if (lines > room) {
      left.push(file);
      continue;
    }
    taken.push(file.linesRead > 0 ? part(file, lines) : file.diff);
    room -= lines;
  }
  const [first] = waiting;
  if (!first || left[0] !== first || room === 0) return { taken, left };
  return { taken: [part(first, room), ...taken], left: left.with(0, { ...first, linesRead: first.linesRead + room }) };
}

const limitOf = ({ force, maxDiffLines }: Settings): number => (force ? Infinity : maxDiffLines);

/** As much of these files as one run reads. */
export function firstPortion(diffs: readonly FileDiff[], settings: Settings): FileDiff[] {
  const waiting = diffs.map((diff) => ({ diff, linesRead: 0 }));
  return nextPortion(waiting, limitOf(settings)).taken;
}

/** Whether some reviewer's replies on all of this portion are in the cache. */
async function isAnswered(session: Session, portion: readonly FileDiff[]): Promise<boolean> {
  for (const [panelist, own] of groupBy(assign({ ...session, portions: [portion] }), ({ panelist }) => panelist)) {
    const isCached = await Promise.all(own.map((assignment) => panelist.isCached(callOf(session, assignment))));
    if (isCached.every(Boolean)) return true;
  }
  return false;
}

/**
 * Chooses what the panel gets of these files, and gathers its evidence. `max-diff-lines` bounds what one run reads anew, so a re-run reads on:
 * a portion whose replies are cached is free, and a door can say how far an earlier run got.
 */
export async function withinLineLimit(session: Session, diffs: readonly FileDiff[]): Promise<Session> {
  const { request, source } = session;
  const { settings } = request.config;
  let waiting = diffs.map((diff): Waiting => ({ diff, linesRead: request.linesRead?.get(diff.path) ?? 0 }));
  const portions: FileDiff[][] = [];
  const leads = new Map<FileDiff, readonly Lead[]>();
  do {
    const { taken, left } = nextPortion(waiting, limitOf(settings));
    const portion = await Promise.all(taken.map(source.maskDiff));
    portions.push(portion);
    for (const [diff, own] of await gather(session, portion)) leads.set(diff, own);
    waiting = left;
  } while (waiting.length > 0 && (await isAnswered({ ...session, leads }, portions.at(-1) ?? [])));

  const reason = `past the limit of ${countOf(settings.maxDiffLines, "changed line")} (max-diff-lines)`;
  const overLimit = waiting.map(({ diff, linesRead }): NotReviewed & { linesRead: number } => ({
    ...unread(diff.path, linesRead > 0 ? `${reason}; only the first ${formatNumber(linesRead)} were sent` : reason),
    linesRead,
  }));
  const toSend = [...groupBy(portions.flat(), ({ path }) => path).values()].flatMap((parts) =>
    parts.slice(0, 1).map((diff) => ({ ...diff, edits: parts.flatMap(({ edits }) => edits) })),
  );
  return { ...session, portions, toSend, overLimit, leads };
}

/** For the report: where the next run reads on. Lines that were sent in vain, as `gaps` tell, must be sent again. */
export function pastLimitOf({ overLimit, request }: Session, gaps: readonly NotReviewed[]): Pick<Report, "pastLimit"> {
  const failed = new Set(gaps.map(({ file }) => file));
  const asBefore = [...(request.linesRead ?? [])].filter(([file]) => failed.has(file));
  const linesRead = new Map([
    ...overLimit.map(({ file, linesRead }) => [file, failed.has(file) ? 0 : linesRead] as const),
    ...asBefore,
  ]);
  return linesRead.size > 0 ? { pastLimit: [...linesRead].map(([file, linesRead]) => ({ file, linesRead })) } : {};
}
