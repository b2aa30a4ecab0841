import { posix } from "node:path";
import { uniqueBy } from "../../base/collections.ts";
import { fence } from "../../base/text/fence.ts";
import { oneLine } from "../../base/text/text.ts";
import { TEAM_FILE } from "../../finding/dismissals/team-dismissal.ts";
import type { DismissedFinding, KnownFinding } from "../../finding/identity/follow.ts";
import { createReader, overlap } from "../../finding/meaning/meaning.ts";
import type { Finding } from "../../finding/report.ts";
import { paragraphs } from "../prompts/compose.ts";
import REASONS from "../prompts/reasons.md";
import type { Session } from "../session.ts";
import { shownPath } from "../source/hunks.ts";

type Explained = KnownFinding & Readonly<{ reason: string }>;

/** Why people dismissed findings in related code. */
export type Reasons = Readonly<{
  /** Whether a dismissal reads like this finding, wherever it was. */
  speakOf: (finding: Finding) => boolean;
  /** The part of a prompt with those that bear most on these claims. */
  render: (claims: readonly Finding[]) => Promise<string>;
}>;

/** Low on purpose: a reason too many costs a few tokens, and the checker decides what it is worth. */
const MIN_LIKENESS = 0.1;
const MOST_REASONS = 8;

export function openReasons({ request, source, masker }: Session): Reasons {
  const dismissed: readonly DismissedFinding[] = request.dismissed ?? [];
  const explained = dismissed.filter(
    (entry): entry is Explained =>
      Boolean(entry.reason) && source.isVisible(entry.file ?? "") && (!entry.isTeam || source.isVisible(TEAM_FILE)),
  );
  const meaningOf = createReader();
  const known = explained.map((entry) => {
    const { title, description } = entry.english ?? entry;
    return { entry, meaning: meaningOf({ title, description: `${entry.reason} ${description}` }) };
  });
  const folderOf = ({ file }: KnownFinding): string => posix.dirname(file ?? "");

  function rank(claim: Finding): { entry: Explained; likeness: number; score: number }[] {
    const own = meaningOf(claim.english ?? claim);
    return known.map(({ entry, meaning }) => {
      const likeness = overlap(own, meaning);
      const nearness = Number(entry.file === claim.file) + Number(folderOf(entry) === folderOf(claim));
      return { entry, likeness, score: likeness + nearness * MIN_LIKENESS };
    });
  }

  async function describe({ file, title, quote, reason }: Explained): Promise<string> {
    // Reading its file teaches the masker that file's secrets.
    await source.show([file ?? ""]);
    const text = async (whole: string, length: number): Promise<string> => oneLine(await masker.mask(whole), length);
    return [
      `${shownPath(file ?? "")}: ${await text(title, 200)}`,
      `Code: ${await text(quote ?? "", 200)}`,
      `Dismissed because: ${await text(reason, 500)}`,
    ].join("\n");
  }

  return {
    speakOf: (finding) => known.length > 0 && rank(finding).some(({ likeness }) => likeness >= MIN_LIKENESS),
    async render(claims) {
      const related = claims.flatMap(rank).filter(({ score }) => score >= MIN_LIKENESS);
      const best = uniqueBy(
        related.sort((a, b) => b.score - a.score).map(({ entry }) => entry),
        ({ reason }) => reason,
      ).slice(0, MOST_REASONS);
      if (best.length === 0) return "";
      return paragraphs(REASONS.trim(), fence(paragraphs(...(await Promise.all(best.map(describe))))));
    },
  };
}
