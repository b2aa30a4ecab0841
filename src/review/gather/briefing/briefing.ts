import { QuorumError } from "../../../base/errors.ts";
import type { Masker } from "../../../base/secrets/masker.ts";
import { fence } from "../../../base/text/fence.ts";
import { formatNumber, shorten } from "../../../base/text/text.ts";
import type { Lens } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import { parseContextFile, readNamedFile } from "../../../settings/named-file.ts";
import type { Panelist } from "../../calls/panelist.ts";
import { fill, paragraphs, section } from "../../prompts/compose.ts";
import CRITERIA from "../../prompts/criteria.md";
import GUIDELINES from "../../prompts/guidelines.md";
import LENS_CODE from "../../prompts/lens-code.md";
import LENS_COMMENTS from "../../prompts/lens-comments.md";
import LENS_SECURITY from "../../prompts/lens-security.md";
import LENSES from "../../prompts/lenses.md";
import READING from "../../prompts/reading.md";
import REPLY from "../../prompts/reply.md";
import type { ReviewRequest } from "../../request.ts";
import type { Source } from "../../source/source.ts";
import { type Guideline, readGuidelines } from "./guidelines.ts";
import { withoutRepeats, withoutSetup } from "./trim-prose.ts";

/** What reviewers are told beside the code, secrets masked. */
export type Briefing = Readonly<{
  /** A stage's template, filled in. It is the same for every batch. */
  instructions: (template: string, panelist: Panelist, lenses?: readonly Lens[]) => string;
  /** The author's words, and the guidelines of the folders that hold these files. */
  background: (panelist: Panelist, paths: readonly string[]) => string;
  notices: readonly string[];
}>;

const LENS_TEXT: Record<Lens, string> = { code: LENS_CODE, security: LENS_SECURITY, comments: LENS_COMMENTS };
const LONGEST_MESSAGE = 4000;
const LONGEST_NOTES = 24_000;

/** Notes leave most of a small model's room to the code. */
const roomForNotes = (panelist: Panelist): number => Math.min(LONGEST_NOTES, panelist.reviewer.promptTokens / 2);

export async function prepareBriefing(
  request: ReviewRequest,
  diffs: readonly FileDiff[],
  source: Source,
  masker: Masker,
): Promise<Briefing> {
  const { change, config, seats } = request;
  const { promptFile, prompt, contextFile } = config.settings;
  const notices: string[] = [];
  async function readNamed(key: "promptFile" | "contextFile", path: string): Promise<string | undefined> {
    const { text, notice } = await readNamedFile(config, key, path);
    if (notice) notices.push(notice);
    if (text !== undefined && text.length > 4 * LONGEST_NOTES) {
      throw new QuorumError(
        `${path} is longer than the limit of ${formatNumber(4 * LONGEST_NOTES)} characters.`,
        "Shorten it.",
      );
    }
    return text && masker.mask(text.replaceAll("\r\n", "\n").trim());
  }

  const criteria = promptFile && (await readNamed("promptFile", promptFile));
  const contexts = await Promise.all(
    contextFile.map(async (entry) => {
      const { reader, path } = parseContextFile(entry);
      if (reader && !seats.some((seat) => isNamed(seat, reader)))
        notices.push(`Nobody reads ${path}: \`${reader}\` is not seated.`);
      return { reader, text: await readNamed("contextFile", path) };
    }),
  );
  const notes = new Map<Seat, string>();
  for (const seat of seats) {
    const shared = contexts.filter(({ reader }) => !reader || isNamed(seat, reader)).map(({ text }) => text);
    notes.set(seat, paragraphs(...shared, await masker.mask(seat.notes ?? "")));
  }
  const found = await readGuidelines(
    change.repo,
    config.rulesTree ?? change.before,
    diffs.map((diff) => diff.path),
    source.isVisible,
  );
  const guidelines = await Promise.all(
    found.map(async (guideline) => {
      const text = await masker.mask(guideline.text);
      return { ...guideline, text: guideline.path.endsWith("REVIEW.md") ? text : withoutSetup(text) };
    }),
  );
  const message = shorten(withoutRepeats(await masker.mask(change.message)), LONGEST_MESSAGE);
  const extra = prompt && `## Further instructions\n\n${await masker.mask(prompt)}`;

  function renderGuidelines(panelist: Panelist, applies: (guideline: Guideline) => boolean): string {
    const own = guidelines.filter(applies);
    // Shortest first, each within its share of what is left, so that one long file cannot push out the others.
    let room = roomForNotes(panelist);
    const texts = own
      .toSorted((a, b) => a.text.length - b.text.length)
      .map(({ path, text }, index) => {
        const shown = shorten(text, Math.floor(room / (own.length - index)));
        room -= shown.length;
        return `From ${path}:\n${shown}`;
      });
    return own.length ? fill(GUIDELINES, { guidelines: fence(paragraphs(...texts)) }) : "";
  }

  return {
    notices,
    instructions: (template, panelist, lenses = []) =>
      fill(template, {
        criteria: criteria || CRITERIA,
        // A prompt file replaces the lenses too, unless one runs as a pass of its own.
        lenses:
          criteria && lenses.length > 1
            ? ""
            : fill(LENSES, { lenses: lenses.map((lens) => LENS_TEXT[lens]).join("\n") }),
        reading: READING,
        reply: REPLY,
        project: paragraphs(
          renderGuidelines(panelist, ({ folder }) => folder === ""),
          section("Notes on the project", notes.get(panelist.seat)),
          extra,
        ),
      }),
    background: (panelist, paths) =>
      paragraphs(
        renderGuidelines(panelist, ({ folder }) => folder !== "" && paths.some((path) => path.startsWith(folder))),
        section("What the author says", message),
      ),
  };
}

const isNamed = (seat: Seat, name: string): boolean =>
  [seat.name, seat.kind].some((own) => own.toLowerCase() === name.trim().toLowerCase());
