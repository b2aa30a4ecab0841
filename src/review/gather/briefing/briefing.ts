import { QuorumError } from "../../../base/errors.ts";
import type { Masker } from "../../../base/secrets/masker.ts";
import { formatNumber, shorten } from "../../../base/text/text.ts";
import type { Lens, NotReviewed } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import { parseContextFile, readNamedFile } from "../../../settings/named-file.ts";
import type { Panelist } from "../../calls/panelist.ts";
import { fill, paragraphs, section } from "../../prompts/compose.ts";
import CRITERIA from "../../prompts/criteria.md";
import LANGUAGE from "../../prompts/language.md";
import LENS_CODE from "../../prompts/lens-code.md";
import LENS_COMMENTS from "../../prompts/lens-comments.md";
import LENS_SECURITY from "../../prompts/lens-security.md";
import LENSES from "../../prompts/lenses.md";
import READING from "../../prompts/reading.md";
import REPLY from "../../prompts/reply.md";
import REPLY_ENGLISH from "../../prompts/reply-english.md";
import REPLY_RULE from "../../prompts/reply-rule.md";
import RULES from "../../prompts/rules.md";
import { type REPLY_SCHEMA, replySchemaWith } from "../../reply/schema.ts";
import type { ReviewRequest } from "../../request.ts";
import { shownPath } from "../../source/hunks.ts";
import { type FittedRules, fitRules } from "../rules/fit-rules.ts";
import { isForAll, type Rule } from "../rules/load-rules.ts";
import { editedRuleNotices, ruleNotices, type TeamRules, withoutTheirRules } from "../rules/team-rules.ts";
import { withoutRepeats } from "./trim-prose.ts";

/** What reviewers are told beside the code, secrets masked. */
export type Briefing = Readonly<{
  /** A stage's template, filled in. It is the same for every batch. */
  instructions: (template: string, panelist: Panelist, lenses?: readonly Lens[]) => string;
  /** The author's words, and the rules and prompts that are for these files alone. */
  background: (panelist: Panelist, paths: readonly string[]) => string;
  /** The rules that cover some file of the review. */
  rules: readonly Rule[];
  /** As much of them as `instructions` and `background` hold. */
  rulesFor: (panelist: Panelist, paths: readonly string[]) => FittedRules[];
  withoutTheirRules: readonly NotReviewed[];
  replySchema: typeof REPLY_SCHEMA;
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
  team: TeamRules,
  masker: Masker,
): Promise<Briefing> {
  const { change, config, seats } = request;
  const { promptFile, prompt, contextFile, language, folders = [] } = config.settings;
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
  const paths = diffs.map((diff) => diff.path);
  const rules = await maskRules(
    team.rules.filter(({ covers }) => paths.some(covers)),
    masker,
  );
  const message = shorten(withoutRepeats(await masker.mask(change.message)), LONGEST_MESSAGE);
  const intent = shorten(await masker.mask(request.intent ?? ""), LONGEST_MESSAGE);
  const extra = prompt && `## Further instructions\n\n${await masker.mask(prompt)}`;
  const folderPrompts = await Promise.all(
    folders.map(async ({ folder, prompt }) => ({
      folder,
      text: prompt && `## Further instructions for the files in ${shownPath(folder)}\n\n${await masker.mask(prompt)}`,
    })),
  );

  // Rules for all files are part of the instructions, which are the same in every call and so can be cached.
  const forAll = (panelist: Panelist): FittedRules => fitRules(rules.filter(isForAll), [], roomForNotes(panelist));
  function forSome(panelist: Panelist, paths: readonly string[]): FittedRules {
    const covering = rules.filter((rule) => !isForAll(rule) && paths.some(rule.covers));
    return fitRules(covering, paths, roomForNotes(panelist));
  }
  const hasRules = rules.length > 0;
  const isTranslated = language !== undefined && !/^en(glish)?\b/i.test(language);

  return {
    rules,
    rulesFor: (panelist, paths) => [forAll(panelist), forSome(panelist, paths)],
    withoutTheirRules: config.rulesTree ? withoutTheirRules(team, paths) : [],
    replySchema: replySchemaWith({ rule: hasRules, english: isTranslated }),
    notices: [
      ...notices,
      ...(paths.length > 0 ? [...ruleNotices(team, paths), ...(await editedRuleNotices(change, config))] : []),
    ],
    instructions: (template, panelist, lenses = []) =>
      fill(template, {
        criteria: criteria || CRITERIA,
        // A prompt file replaces the lenses too, unless one runs as a pass of its own.
        lenses:
          criteria && lenses.length > 1
            ? ""
            : fill(LENSES, { lenses: lenses.map((lens) => LENS_TEXT[lens]).join("\n") }),
        reading: READING,
        reply: [REPLY, hasRules ? REPLY_RULE : "", isTranslated ? REPLY_ENGLISH : ""].join(""),
        project: paragraphs(
          hasRules ? RULES.trim() : "",
          section("Rules for all files", forAll(panelist).text),
          section("Notes on the project", notes.get(panelist.seat)),
          extra,
          language && fill(LANGUAGE, { language }),
        ),
      }),
    background: (panelist, paths) =>
      paragraphs(
        section("Rules for some of these files", forSome(panelist, paths).text),
        ...folderPrompts.filter(({ folder }) => paths.some((path) => path.startsWith(folder))).map(({ text }) => text),
        section("What the author says", message),
        section("What the change is meant to do: the issues that it closes", intent),
      ),
  };
}

/** In one pass: a team may have hundreds, and each pass has its own start-up. */
async function maskRules(rules: readonly Rule[], masker: Masker): Promise<Rule[]> {
  if (rules.length === 0) return [];
  const lines = [...(await masker.maskLines(rules.flatMap(({ text }) => text.split("\n"))))];
  return rules.map((rule) => ({ ...rule, text: lines.splice(0, rule.text.split("\n").length).join("\n") }));
}

const isNamed = (seat: Seat, name: string): boolean =>
  [seat.name, seat.kind].some((own) => own.toLowerCase() === name.trim().toLowerCase());
