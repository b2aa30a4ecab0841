import { shorten } from "../../../base/text/text.ts";
import { type Change, withChange } from "../../../git/change/change.ts";
import type { Repository } from "../../../git/repository.ts";
import { askReviewer } from "../../../review/ask.ts";
import { closedObject, paragraphs, section } from "../../../review/prompts/compose.ts";
import { fieldsOf } from "../../../review/reply/fields.ts";
import { findJson } from "../../../review/reply/find-json.ts";
import { firstPortion } from "../../../review/select/line-limit.ts";
import { hunkRanges, renderLines, shownPath } from "../../../review/source/hunks.ts";
import { type Workspace, withWorkspace } from "../../../review/workspace.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { yesOrNo } from "../../../settings/options/option.ts";
import type { ShippedDefect } from "./find-defects.ts";
import INSTRUCTIONS from "./weed.md";

type Label = Readonly<{ isDefect: boolean; description: string }>;
type Ruling = Label | Readonly<{ failure: string }>;

const LONGEST_MESSAGE = 2000;
const SCHEMA = closedObject({ defect: { type: "boolean" }, description: { type: "string" } });

/** Asks the judge whether the fix mends a defect of the commit. It is shown what a reviewer of each would be sent. */
export async function checkLabel(
  repo: Repository,
  { commit, fix }: ShippedDefect,
  judge: Seat,
  config: Configuration,
): Promise<Ruling> {
  async function describe({ message }: Change, { selection, source, masker }: Workspace): Promise<string> {
    const diffs = await Promise.all(firstPortion(selection.diffs, config.settings).map(source.maskDiff));
    const files = diffs.map((diff) => `${shownPath(diff.path)}\n${renderLines(diff, hunkRanges(diff, diff.edits))}`);
    return paragraphs(shorten(await masker.mask(message), LONGEST_MESSAGE), ...files);
  }
  const before = await withChange(repo, { kind: "commit", revision: commit.sha }, (change) =>
    withWorkspace({ change, config, seats: [] }, (workspace) => describe(change, workspace)),
  );
  const outcome = await withChange(repo, { kind: "commit", revision: fix.sha }, (change) =>
    askReviewer<Label>({ change, config, seat: judge }, async (workspace) => ({
      instructions: INSTRUCTIONS,
      prompt: paragraphs(section("The commit", before), section("The later fix", await describe(change, workspace))),
      schema: SCHEMA,
      read: readRuling,
    })),
  );
  return "reply" in outcome ? outcome.reply : { failure: outcome.failure.reason };
}

function readRuling(reply: string): Ruling {
  const found = findJson(reply, (value) => fieldsOf(value).has("defect"));
  if ("failure" in found) return found;
  const fields = fieldsOf(found.value);
  const isDefect = yesOrNo.read(fields.get("defect"));
  if (isDefect === undefined) return { failure: "The reply does not say whether it is a defect." };
  return { isDefect, description: String(fields.get("description") ?? "").trim() };
}
