import { join, resolve } from "node:path";
import { countOf } from "../../../base/text/text.ts";
import { chooseCases } from "../../../flows/eval/history/choose-cases.ts";
import { writeCases } from "../../../flows/eval/history/write-cases.ts";
import { openRepository } from "../../../git/repository.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { tellLine } from "../terminal/lines.ts";

type HistoryFlags = Readonly<{ limit: number | undefined; folder: string | undefined; judge: Seat | undefined }>;

const USUAL_LIMIT = 30;

/** Makes case files from the history of the repository that Quorum was started in, and returns their paths. */
export async function writeHistoryCases(config: Configuration, flags: HistoryFlags): Promise<string[]> {
  const { limit = USUAL_LIMIT, judge } = flags;
  const repo = await openRepository(config.cwd, config.env);
  const folder = resolve(config.cwd, flags.folder ?? join(repo.commonDir, "quorum", "cases"));
  if (judge) tellLine(`Sending commits and their fixes to the judge, ${judge.name}.`);
  const cases = await chooseCases({ repo, config, limit, judge, onProgress: tellLine });
  const files = await writeCases(repo, cases, folder);
  const unfixed = cases.filter(({ defects }) => defects.length === 0).length;
  tellLine(`${countOf(cases.length, "case")} (${unfixed} with no known fix) in ${folder}`);
  if (!judge) tellLine("Not every fix mends a defect. Read the labels, or let --judge weed them in a run that scores.");
  return files;
}
