import { shorten } from "../../../base/text.ts";
import { withChange } from "../../../git/change/change.ts";
import type { Repository } from "../../../git/repository.ts";
import { hunkRanges, renderLines, shownPath } from "../../../review/gather/hunks.ts";
import { closedObject, paragraphs, section } from "../../../review/prompts/compose.ts";
import { fieldsOf } from "../../../review/reply/fields.ts";
import { findJson } from "../../../review/reply/find-json.ts";
import { type Session, withSession } from "../../../review/session.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { yesOrNo } from "../../../settings/options/option.ts";
import type { ShippedDefect } from "./find-defects.ts";
import type { PastCommit } from "./read-history.ts";
import INSTRUCTIONS from "./weed.md";

type Ruling = Readonly<{ isDefect: boolean; description: string }> | Readonly<{ failure: string }>;

const LONGEST_MESSAGE = 2000;
const SCHEMA = closedObject({ defect: { type: "boolean" }, description: { type: "string" } });

/** Asks the judge whether the fix mends a defect of the commit. It is shown what a reviewer of each would be sent. */
export function checkLabel(
  repo: Repository,
  { commit, fix }: ShippedDefect,
  judge: Seat,
  config: Configuration,
): Promise<Ruling> {
  const settings = { ...config.settings, impact: false };
  const withCommit = <T>({ sha }: PastCommit, use: (session: Session) => Promise<T>): Promise<T> =>
    withChange(repo, { kind: "commit", revision: sha }, (change) =>
      withSession({ change, config: { ...config, settings }, seats: [judge] }, use),
    );
  return withCommit(fix, async (session) => {
    const outcome = await session.panelists[0]?.ask<{ isDefect: boolean; description: string }>({
      stage: "cross-check",
      instructions: INSTRUCTIONS,
      prompt: paragraphs(
        section("The commit", await withCommit(commit, describeChange)),
        section("The later fix", await describeChange(session)),
      ),
      schema: SCHEMA,
      read: readRuling,
    });
    return outcome && "reply" in outcome ? outcome.reply : { failure: outcome?.failure.reason ?? "It is not a model." };
  });
}

async function describeChange({ request, masker, toSend }: Session): Promise<string> {
  const files = toSend.map((diff) => `${shownPath(diff.path)}\n${renderLines(diff, hunkRanges(diff, diff.edits))}`);
  return paragraphs(shorten(await masker.mask(request.change.message), LONGEST_MESSAGE), ...files);
}

function readRuling(reply: string): Ruling {
  const found = findJson(reply, (value) => fieldsOf(value).has("defect"));
  if ("failure" in found) return found;
  const fields = fieldsOf(found.value);
  const isDefect = yesOrNo.read(fields.get("defect"));
  if (isDefect === undefined) return { failure: "The reply does not say whether it is a defect." };
  return { isDefect, description: String(fields.get("description") ?? "").trim() };
}
