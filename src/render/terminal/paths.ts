import { posix } from "node:path";
import type { Claim, Finding } from "../../finding/report.ts";
import { formatPlace } from "../figures.ts";
import { printableLine } from "../log-text.ts";

/** A path as seen from `folder`, where the reader is, so that a click on it opens the file. */
export const pathFrom = (folder: string, file: string): string =>
  printableLine(folder ? posix.relative(`/${folder}`, `/${file}`) : file);

export const placeFrom = (folder: string, { file, line }: Pick<Claim, "file" | "line">): string =>
  formatPlace({ file: file && pathFrom(folder, file), line });

/** A finding in one line: id, place and title. */
export const nameFinding = (folder: string, finding: Pick<Finding, "id" | "file" | "line" | "title">): string =>
  [printableLine(finding.id), placeFrom(folder, finding), printableLine(finding.title)].filter(Boolean).join("  ");
