import { unique } from "../../base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../base/files/file-kinds.ts";
import { widened } from "../../base/text/enclosing.ts";
import type { ImpactSymbol } from "../../finding/impact.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import type { Session } from "../session.ts";
import { hunkRanges, newRangeOf } from "../source/hunks.ts";
import { type CallSite, callerLead, changesContract, interleave, sitesOf } from "./leads/call-sites.ts";
import { fieldLeads, findFieldUses } from "./leads/field-uses.ts";
import { LEAST_WORTH, type Lead, touches, WORTH_OF_A_MUST } from "./leads/lead.ts";
import { surroundingsOf } from "./leads/surroundings.ts";
import {
  definitionLead,
  findUsedDefinitions,
  type LinesToResolve,
  type UsedDefinition,
} from "./leads/used-definitions.ts";

/** For each file of a portion, what to show beside it. */
export type Leads = ReadonlyMap<FileDiff, readonly Lead[]>;

const MOST_SITES_OF_A_CONTRACT = 12;
const MOST_SITES_OF_A_BODY = 4;
/** Each file that is opened must be masked before the first call, so only as many are opened as may be shown. */
const FILES_TO_OPEN = { least: 10, forEachChanged: 2, most: 40 };
/** The riskiest files come first. In a larger change, the others go with their own surroundings and callers. */
const MOST_FILES_READ = 30;
/** How far from an edit the lines of its function may be. */
const REACH_OF_A_HUNK = 100;
const WEIGHT_OF_A_TEST = 0.4;

/** The changed definitions of a file, with the callers that may be shown. */
export const symbolsIn = ({ source }: Session, symbols: readonly ImpactSymbol[], diff: FileDiff): ImpactSymbol[] =>
  symbols
    .filter(({ file, after }) => file === (after ? diff.path : diff.before?.path))
    .map((symbol) => ({ ...symbol, callers: symbol.callers.filter(({ file }) => source.isVisible(file)) }));

type Site = Readonly<{ site: CallSite; turn: number; diff: FileDiff; isFlagged: boolean }>;

/** Callers of changed contracts first, and within each kind, one of each definition in turn. */
async function findSites(session: Session, diffs: readonly FileDiff[]): Promise<Site[]> {
  const { symbols } = await session.impact;
  // A finding on a caller's line can be raised again only by a reviewer who sees that line.
  const flagged = new Set(session.request.earlier?.map(({ file }) => file));
  const perSymbol = diffs.flatMap((diff) =>
    symbolsIn(session, symbols, diff).map((symbol) =>
      sitesOf(symbol)
        .sort((a, b) => Number(flagged.has(b.file)) - Number(flagged.has(a.file)))
        .filter(
          ({ file }, turn) =>
            flagged.has(file) || turn < (changesContract(symbol) ? MOST_SITES_OF_A_CONTRACT : MOST_SITES_OF_A_BODY),
        )
        .map((site, turn) => ({ site, turn, diff, isFlagged: flagged.has(site.file) })),
    ),
  );
  const urgency = ({ site, isFlagged }: Site): number => Number(isFlagged || changesContract(site.symbol));
  return interleave(perSymbol).sort((a, b) => urgency(b) - urgency(a));
}

const weightOf = (path: string): number => (TEST_FILE.test(path) ? WEIGHT_OF_A_TEST : 1);

const weighedSurroundings = (diff: FileDiff): Lead[] =>
  surroundingsOf(diff).map((lead) => ({ ...lead, worth: lead.worth * weightOf(diff.path) }));

async function findDefinitions(session: Session, diffs: readonly FileDiff[]): Promise<UsedDefinition[]> {
  const code = diffs.filter(({ path, after, edits }) => after && edits.length > 0 && SOURCE_FILE.test(path));
  // Beside other code, what its tests use would hardly ever be shown, and parsing them delays the first call.
  const withoutTests = code.filter(({ path }) => !TEST_FILE.test(path));
  const readings = (withoutTests.length > 0 ? withoutTests : code)
    .slice(0, MOST_FILES_READ)
    .map((file): LinesToResolve => {
      const nearby = TEST_FILE.test(file.path) ? [] : hunkRanges(file, file.edits);
      return { file, ranges: file.edits.map(newRangeOf), nearby };
    });
  return (await findUsedDefinitions(session, readings))
    .map((definition) => ({ ...definition, worth: definition.worth * weightOf(definition.usedIn) }))
    .filter(({ worth }) => worth >= LEAST_WORTH)
    .sort((a, b) => b.worth - a.worth);
}

/** What a careful reviewer would open beside these masked files. With `--no-explore`, that is the call sites alone. */
export async function gather(session: Session, diffs: readonly FileDiff[]): Promise<Leads> {
  if (diffs.length === 0) return new Map();
  const beyond = session.request.config.settings.explore ? diffs : [];
  const diffAt = new Map(diffs.map((diff) => [diff.path, diff]));
  const { least, forEachChanged, most } = FILES_TO_OPEN;
  const toOpen = (bestFirst: readonly string[]): string[] => [
    ...bestFirst.filter((path) => diffAt.has(path)),
    ...unique(bestFirst.filter((path) => !diffAt.has(path))).slice(
      0,
      Math.min(most, least + forEachChanged * diffs.length),
    ),
  ];
  // The files of definitions are masked while the call graph's thread still looks for callers.
  const finding = findSites(session, diffs);
  finding.catch(() => {});
  const [used, fields] = await Promise.all([
    findDefinitions(session, beyond),
    findFieldUses(session.source, beyond.slice(0, MOST_FILES_READ)),
  ]);
  const ranked = [...used, ...fields].sort((a, b) => b.worth - a.worth);
  const opened = await session.source.show(toOpen(ranked.map(({ file }) => file)));
  const sites = await finding;
  const files = await session.source.show(toOpen(sites.map(({ site }) => site.file)), opened);

  const leads = new Map(diffs.map((diff): [FileDiff, Lead[]] => [diff, []]));
  for (const diff of beyond) leads.set(diff, weighedSurroundings(diff));
  for (const { site, turn, diff, isFlagged } of sites) {
    const file = files.get(site.file);
    const lead = file && callerLead(site, turn, file, diff);
    if (lead) leads.get(diff)?.push(isFlagged ? { ...lead, worth: 2 * WORTH_OF_A_MUST } : lead);
  }
  for (const definition of used) {
    const [diff, file] = [diffAt.get(definition.usedIn), files.get(definition.file)];
    const concerns: Lead["concerns"] = (edit) =>
      definition.usedOn.some((line) => touches(edit, widened({ line, endLine: line }, REACH_OF_A_HUNK)));
    if (diff && file) leads.get(diff)?.push(definitionLead(definition, file, concerns));
  }
  for (const use of fields) leads.get(use.diff)?.push(...fieldLeads(use, files.get(use.file)));
  return leads;
}
